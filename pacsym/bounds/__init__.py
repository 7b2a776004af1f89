"""The verdict on a bound: whether it is true, how it compares with the derived one, and the likely slip."""
