"""Faults that the user can mend, each with a sentence that says how."""


class KineliftError(Exception):
    """`status` is the HTTP status that the gateway answers with."""

    status = 500


class BadInputError(KineliftError):
    status = 422


class TooLargeError(BadInputError):
    status = 413


class UnavailableError(KineliftError):
    status = 503
