// One explicit step of the heat equation, from a point and the sum of its six neighbours.
// A macro, so that every language and device can share it.
#pragma once

#define HEAT_STEP(centre, neighbours) (0.25F * (centre) + 0.125F * (neighbours))
