"""The learners that pacsym can run, a file each, with the distributions on which they fail often."""
