"""What the readers and the frame rules know about English words."""
