"""`arena bench verify`: whether a folder's results are those of its plan."""
