"""What closes each kind of gap."""

HINT = "state the tensor in a comment on the assignment, such as `# ramekin: float32[None, 3]`"
REMEDIES = {
    "argument": "annotate the input, name a caller with --entry, or use --call, as in 'f(float32[B, 3])'",
    "unmodelled": f"{HINT}; or read the package with --follow, or model the function in a file for --rules",
    "partial-model": f"{HINT}; or complete the model in a file for --rules",
    "budget": f"start nearer to it with --call, as in 'f(float32[B, 3])'; or {HINT}",
    "branch": "give the program's options after --, so that the test is known",
    "raises": "give the program's options after --, if it needs any; it raises here as it is",
}


def remedy(cause: str) -> str:
    return REMEDIES.get(cause, HINT)
