#include "measure/magnitudes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gpubench {

Magnitudes::Magnitudes(const BinadeCounts& counts)
    : counts_(counts), rms_(find_rms()), scale_(std::min(find_scale(), rms_)) {}

Bits Magnitudes::count_in(int first_binade, int end_binade) const {
  return std::reduce(counts_.of + first_binade,
                     counts_.of + std::clamp(end_binade, first_binade, infinite_binade));
}

Bits Magnitudes::count_between(double from, double below) const {
  return count_in(binade_of(from), binade_of(below));
}

double Magnitudes::find_rms() const {
  const auto finite = static_cast<double>(count_in(0, infinite_binade));
  double rms = 0;
  for (int binade = 1; binade < infinite_binade; ++binade) {
    if (counts_.of[binade] == 0) continue;
    const double share = static_cast<double>(counts_.of[binade]) / finite;
    rms = std::hypot(rms, std::sqrt(2 * share) * least_in_binade(binade));
  }
  return rms;
}

// Sums are spread evenly around zero, so twice as many lie within twice the distance. The scale is
// where that growth ends: at the gap below a mask, and at once for values that span many decades.
double Magnitudes::find_scale() const {
  constexpr int least_spread = 3;  // binades
  Bits so_far = 0;
  int spread = 0;
  for (int binade = 1; binade < infinite_binade; ++binade) {
    so_far += counts_.of[binade];
    if (so_far == 0) continue;
    const int reach = 2 + static_cast<int>(12 / so_far);  // a few elements leave gaps by chance
    if (2 * count_in(binade + 1, binade + 1 + reach) < so_far)
      return spread >= least_spread ? least_in_binade(binade + 1) : 0;
    ++spread;
  }
  return 0;
}

}  // namespace gpubench
