"""Some libraries report their use, or may be set to. Child processes inherit these switches too."""

import os


def turn_off():
    os.environ.update(
        HAYSTACK_TELEMETRY_ENABLED="false",
        HF_HUB_DISABLE_TELEMETRY="1",
        LANGSMITH_TRACING_V2="false",
        ORT_DISABLE_TELEMETRY="1",
    )
