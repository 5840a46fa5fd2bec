import numpy as np


def near(points, radius):
    apart = points[:, None, :] - points[None, :, :]
    return ((apart**2).sum(axis=2) <= radius**2) & ~np.eye(len(points), dtype=bool)


def inputs(case):
    """Points in clusters, which no fill can describe. Weir casts them to the kernel's int2."""
    random = np.random.default_rng(1)
    centres = random.integers(0, 4000, (max(1, case["n"] // 128), 2))
    return {"points": np.rint(random.choice(centres, case["n"]) + random.normal(0, 30, (case["n"], 2)))}


def expected(case, inputs):
    """The counts have one right answer."""
    return {"counts": near(inputs["points"], case["radius"]).sum(axis=1)}


def check(case, inputs, outputs):
    """The pairs are right in any order."""
    wanted = np.argwhere(np.triu(near(inputs["points"], case["radius"])))
    assert outputs["found"][0] == len(wanted), f"found {outputs['found'][0]} pairs of {len(wanted)}"
    pairs = outputs["pairs"][: len(wanted)]
    np.testing.assert_array_equal(pairs[np.lexsort(pairs.T[::-1])], wanted)
