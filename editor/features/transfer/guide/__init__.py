"""The guide, in which a designer describes a studio's own format as a mapping."""
