"""The screen that is shown while no project is open."""
