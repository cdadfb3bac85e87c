"""What can be worked out from a view. It holds no rules: it builds a state that fits the view, and asks the engine."""
