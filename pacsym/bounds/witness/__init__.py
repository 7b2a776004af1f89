"""Refuting a bound: values at which it allows an m that a hard distribution defeats."""
