#include "passes/small_select.h"

#include <vector>

#include "passes/chunks.h"
#include "passes/splice.h"

namespace tacit {

Routed SmallSelect(Context& context, const Plane& keep, const Planes& planes, size_t slots,
                   size_t skip) {
  const Chunking buffers{slots};
  std::vector<Pieces> pieces(1 + planes.size());
  for (size_t pass = 0; pass < buffers.chunks(); ++pass) {
    const Compactor compactor(context, keep, buffers.RowsIn(pass), skip + pass * kChunkRows);
    Routed buffer{compactor.Occupied(), compactor.Run(planes)};
    if (buffers.chunks() == 1) return buffer;
    const Planes filled = Joined({buffer.occupied}, buffer.planes);
    for (size_t i = 0; i < filled.size(); ++i) pieces[i].push_back(Piece::All(filled[i]));
  }
  Planes whole;
  for (const Pieces& each : pieces) whole.push_back(Splice(context, each));
  return {whole[0], From(whole, 1)};
}

}  // namespace tacit
