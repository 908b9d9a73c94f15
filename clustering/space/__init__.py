"""The verb space: from the counts to one vector a verb, which the default method works on."""
