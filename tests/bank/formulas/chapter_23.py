"""The answers to chapter 23's problems, by listing cases and without bayescore."""


def news_from_down_the_chain(p_a, b_if_a, b_if_not, c_if_b, c_if_not):
    a = p_a * b_if_a * c_if_b + p_a * (1 - b_if_a) * c_if_not
    not_a = (1 - p_a) * b_if_not * c_if_b + (1 - p_a) * (1 - b_if_not) * c_if_not
    return a / (a + not_a)


def a_rule_for_everyone(p_new, passes):
    return passes[0, 1] + p_new * (passes[1, 1] - passes[0, 1])


def a_day_later(before, slips, recovers, if_off, if_true):
    off = (before * (1 - recovers) + (1 - before) * slips) * if_off
    aligned = (before * recovers + (1 - before) * (1 - slips)) * if_true
    return off / (off + aligned)
