"""Random histories of a team that edits, undoes and exchanges in several copies, and what must hold in each."""
