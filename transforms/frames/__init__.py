"""The frame rules: token tables to frame tokens."""
