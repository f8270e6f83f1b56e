"""The answers to the problems in parts of chapters 1 to 9."""


def two_positives(base_rate, hit_1, false_1, hit_2, false_2, threshold):
    once = base_rate / (1 - base_rate) * hit_1 / false_1
    twice = once * hit_2 / false_2
    return {
        "evidence": false_1 + base_rate * (hit_1 - false_1),
        "after_one": once / (1 + once),
        "after_two": twice / (1 + twice),
        "verdict": "Replace it" if twice > threshold / (1 - threshold) else "Leave it",
    }
