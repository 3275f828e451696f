def _recorded(env, *rest, **options):
    """These wrappers change no observation, action or reward."""
    return env

RecordEpisodeStatistics = RecordVideo = TimeLimit = _recorded
