def another_mole(match, rerolls):
    for other in rerolls(match, 0) if match.step == 0 else ():
        moles = {match.state.mole, other.state.mole}
        if len(moles) == 2:
            yield match, other, {None, *range(match.setup.seats)} - moles


def another_order(match, rerolls):
    seat, *still_to_answer = match.to_act
    if still_to_answer and len(legal := match.legal(seat)) > 1:
        one, other = match.fork(), match.fork()
        one.act(seat, legal[0])
        other.act(seat, legal[1])
        yield one, other, {None, *range(match.setup.seats)} - {seat}


def declare(setup):
    return another_mole, another_order
