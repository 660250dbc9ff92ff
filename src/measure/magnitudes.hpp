// What the sizes of an output's expected elements say of the rounding that it may show.
#pragma once

#include "backend/harness/binades.hpp"

namespace gpubench {

class Magnitudes {
 public:
  explicit Magnitudes(const BinadeCounts& counts);

  Bits nans() const { return counts_.of[nan_binade]; }
  // So many are no sums that happened to cancel, but a mask, padding or a clamp.
  bool has_many_zeros() const { return 16 * counts_.of[0] > count_in(0, infinite_binade); }
  // Of the finite elements, in the binades from that of `from` up to, but without, that of `below`.
  Bits count_between(double from, double below) const;

  // Of the finite elements, to within a factor of 1.5. Zero if there is none but zeros.
  double rms() const { return rms_; }

  // A sum that cancels is small by chance, and keeps the rounding of the size that it might have
  // had. This is that size, from the smallest elements alone, so that large ones excuse nothing.
  // Zero if the elements do not thin out towards zero as such sums do.
  double scale() const { return scale_; }

 private:
  Bits count_in(int first_binade, int end_binade) const;
  double find_rms() const;
  double find_scale() const;

  BinadeCounts counts_;
  double rms_;
  double scale_;
};

}  // namespace gpubench
