"""The state and the abilities that the workspace and the features share. None of them knows a feature."""
