"""A benchmark's games on a live server, where people can watch and outside programs can play."""
