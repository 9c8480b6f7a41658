"""What a learner holds: objects that tie the earlier stages together and show themselves."""
