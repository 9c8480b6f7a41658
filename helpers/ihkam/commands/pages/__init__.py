"""The course as pages that check answers by looking up what Python has worked out."""
