"""The forward model: full states that agree with what one seat has seen. `belief.Belief` is the way in."""
