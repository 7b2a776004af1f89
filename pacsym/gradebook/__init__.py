"""Grading a whole class: read its file, judge each distinct answer once, score, and write the gradebook."""
