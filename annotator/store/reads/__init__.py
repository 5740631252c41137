"""The read layer. It reaches people's work only through each kind's visible rows and facts, so blinding holds."""
