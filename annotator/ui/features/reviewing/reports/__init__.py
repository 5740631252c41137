"""Progress, agreement and the flow diagram."""
