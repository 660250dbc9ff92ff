// y = 2 * x, done right and in each of the ways that gpubench must catch.

enum { none, unwritten, wrong, past_end, input, illegal, slow };

__kernel void scale(__global float* x, __global float* y, int n) {
  const int i = get_global_id(0);
  const bool is_culprit = i == 77;
  if (i >= n || (FAULT == unwritten && is_culprit)) return;
  y[i] = 2 * x[i];
  if (!is_culprit) return;
  if (FAULT == wrong) y[i] += 1;
  if (FAULT == past_end) y[n] = 5;
  if (FAULT == input) x[i] = 5;
  if (FAULT == illegal) y[1L << 44] = 5;
  if (FAULT == slow) {  // a minute or so
    for (long step = 0; step < 1L << 35; ++step) y[i] = y[i] * x[0] + 1;
  }
}
