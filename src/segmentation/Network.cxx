#include "segmentation/Network.h"

#include "kernels/Rows.h"
#include "microcalc/detail/Bands.h"

#include <cmath>
#include <cstdint>

namespace microcalc
{
namespace
{
using rows::Activation;
constexpr int Unit = 1 << rows::ActivationBits;

/** A block is labelled if the first stage's logit reaches this in it, or the next beside it. */
constexpr int GateLogit = -3 * Unit;
constexpr int NeighbourGateLogit = -Unit;

/** In 4096ths, in the order of Weights. scripts/fit-models writes them. */
constexpr std::int16_t StoredWeights[] = {
#include "../../models/detector.inc"
};

/** Rows of cells, each with its channels side by side, and a border of cells that are 0. */
class Tensor
{
public:
  Tensor(int columns, int rows, int depth, int border)
    : width(columns)
    , height(rows)
    , channels(depth)
    , m_Border(border)
    , m_Stride((columns + 2 * border) * depth)
    , m_Values(new Activation[m_Stride * (rows + 2 * border)])
  {
    PreferHugePages(m_Values.get(), sizeof(Activation) * m_Stride * (rows + 2 * border));
    for (int y = -border; y < rows + border && border > 0; ++y)
    {
      std::fill(At(-border, y), At(y < 0 || y >= rows ? columns : 0, y), 0);
      std::fill(At(columns, y), At(columns + border, y), 0);
    }
  }

  Activation *
  At(int x, int y) const
  {
    return m_Values.get() + (y + m_Border) * m_Stride + (x + m_Border) * channels;
  }

  std::ptrdiff_t
  Stride() const
  {
    return m_Stride;
  }

  int width;
  int height;
  int channels;

private:
  int                           m_Border;
  std::ptrdiff_t                m_Stride;
  std::unique_ptr<Activation[]> m_Values;
};

/** A convolution, with batch normalization folded into it. */
struct NetworkLayer
{
  /** Takes its weights from `next`, and moves that past them. */
  NetworkLayer(const std::int16_t *& next,
               int                   inputChannels,
               int                   outputChannels,
               int                   window,
               int                   step = 1,
               int                   margin = 0)
    : inputs(inputChannels)
    , outputs(outputChannels)
    , side(window)
    , stride(step)
    , padding(margin)
  {
    for (int input = 0; input < inputs * side * side; input += 2, next += 2 * outputs)
    {
      for (int channel = 0; channel < outputs; ++channel)
      {
        weights.insert(weights.end(), { next[channel], next[outputs + channel] });
      }
    }
    // With a half, so that the kernel's shift rounds.
    std::transform(next, next + outputs, std::back_inserter(biases), [](int bias) {
      return bias * Unit + (1 << rows::WeightBits) / 2;
    });
    next += outputs;
  }

  /** With a multiple of some stored weights added to its biases. */
  NetworkLayer
  Offset(const std::int16_t * added, float factor) const
  {
    NetworkLayer layer = *this;
    for (int channel = 0; channel < outputs; ++channel)
    {
      layer.biases[channel] += static_cast<std::int32_t>(std::lround(1.0 * factor * added[channel] * Unit));
    }
    return layer;
  }

  /** The n cells from (x, y). */
  void
  Cells(const Tensor & in, int x, int y, Activation * out, int n, rows::CoarseCells added = {}) const
  {
    // Only the layers that give logits have a single group of channels.
    const rows::ConvolutionLayer layer{ { side, side * inputs, in.Stride(), stride * inputs },
                                        weights.data(),
                                        biases.data(),
                                        outputs,
                                        outputs != rows::ChannelGroup };
    rows::ConvolveLayer(in.At(x * stride - padding, y * stride - padding), layer, added, out, n);
  }

  /** A whole row, plus a layer of half the resolution if given. */
  void
  Row(const Tensor & in, int y, const Tensor & out, int outY, const Tensor * coarse = nullptr) const
  {
    Cells(in, 0, y, out.At(0, outY), out.width, { coarse != nullptr ? coarse->At(0, y / 2) : nullptr });
  }

  Tensor
  operator()(const Tensor & in, const Threads & threads) const
  {
    Tensor out(in.width / stride, in.height / stride, outputs, 1);
    threads.For(out.height, [&](std::size_t y) { Row(in, static_cast<int>(y), out, static_cast<int>(y)); });
    return out;
  }

  int                       inputs;
  int                       outputs;
  int                       side;
  int                       stride;
  int                       padding;
  std::vector<std::int16_t> weights;
  std::vector<std::int32_t> biases;
};

/** The number in a layer's name is the side of its cells in pixels. */
struct Weights
{
  const std::int16_t * pixelSize4 = StoredWeights;
  const std::int16_t * pixelSize2 = StoredWeights + 32;
  const std::int16_t * next = StoredWeights + 64;
  NetworkLayer         stem4{ next, 2, 32, 8, 4, 2 };
  NetworkLayer         mix4{ next, 32, 32, 3, 1, 1 };
  NetworkLayer         down8{ next, 32, 48, 4, 2, 1 };
  NetworkLayer         down16{ next, 48, 64, 4, 2, 1 };
  NetworkLayer         mix16{ next, 64, 64, 3, 1, 1 };
  NetworkLayer         wide16{ next, 64, 48, 3, 1, 1 };
  NetworkLayer         up8{ next, 48, 48, 3, 1, 1 };
  NetworkLayer         narrow8{ next, 48, 32, 1 };
  NetworkLayer         up4{ next, 32, 32, 1 };
  NetworkLayer         gate4{ next, 32, rows::ChannelGroup, 1 };
  NetworkLayer         stem2{ next, 2, 32, 6, 2, 6 };
  NetworkLayer         mix2{ next, 32, 32, 3 };
  NetworkLayer         last2{ next, 32, 32, 3 };
  NetworkLayer         labels2{ next, 32, rows::ChannelGroup, 1 };
};

/** One image's way through the network. Layers that only one other reads are made a band of rows at a time. */
class Inference
{
public:
  Inference(const NetworkInput & input, float pixelSize, bool mirrorX, bool mirrorY, const Threads & threads)
    : m_Input(Padded(input.curvature.width), Padded(input.curvature.height), 2, m_Net.stem2.padding)
    , m_Stem4(m_Net.stem4.Offset(m_Net.pixelSize4, pixelSize))
    , m_Stem2(m_Net.stem2.Offset(m_Net.pixelSize2, pixelSize))
  {
    const int width = input.curvature.width;
    const int height = input.curvature.height;
    ForEachBand(threads, m_Input.height, [&](int top, int bottom) {
      for (int y = top; y < bottom; ++y)
      {
        Activation * const out = m_Input.At(0, y);
        if (const int row = mirrorY ? height - 1 - y : y; y < height)
        {
          const float * first = input.contrast.values.Row(row);
          const float * second = input.curvature.Row(row);
          // Reversing a row also exchanges the two of each pair.
          rows::Quantize(mirrorX ? second : first, mirrorX ? first : second, out, width);
          std::reverse(out, mirrorX ? m_Input.At(width, y) : out);
        }
        std::fill(m_Input.At(y < height ? width : 0, y), m_Input.At(m_Input.width, y), 0);
      }
    });
  }

  std::vector<LabelledBlock>
  Run(const Threads & threads) const
  {
    const Tensor fine = Fine(threads.Part(0, 0.35));
    const Tensor middle = m_Net.down8(fine, threads.Part(0.35, 0.5));
    Tensor       wide = m_Net.down16(middle, threads.Part(0.5, 0.6));
    wide = m_Net.wide16(m_Net.mix16(wide, threads.Part(0.6, 0.65)), threads.Part(0.65, 0.7));
    const Tensor narrow(middle.width, middle.height, m_Net.narrow8.outputs, 0);
    ForEachBand(
      threads.Part(0.7, 0.85),
      middle.height,
      [&](int top, int bottom) {
        const Tensor row(middle.width, 1, m_Net.up8.outputs, 0);
        for (int y = top; y < bottom; ++y)
        {
          m_Net.up8.Row(middle, y, row, 0, &wide);
          m_Net.narrow8.Row(row, 0, narrow, y);
        }
      },
      8);
    return Concatenated(MapBands(threads.Part(0.85, 1), m_Input.height, [&](int top, int bottom) {
      return LabelBand(fine, narrow, top / 4, bottom / 4);
    }));
  }

private:
  static int
  Padded(int pixels)
  {
    return (pixels + LabelledBlock::Side - 1) / LabelledBlock::Side * LabelledBlock::Side;
  }

  Tensor
  Fine(const Threads & threads) const
  {
    Tensor     fine(m_Input.width / 4, m_Input.height / 4, m_Net.mix4.outputs, 1);
    const auto band = [&](int top, int bottom) {
      const Tensor stem(fine.width, bottom - top, m_Net.stem4.outputs, 1);
      for (int y = std::max(0, top - 1); y < std::min(fine.height, bottom + 1); ++y)
      {
        m_Stem4.Row(m_Input, y, stem, y - top);
      }
      for (int y = top; y < bottom; ++y)
      {
        m_Net.mix4.Row(stem, y - top, fine, y);
      }
    };
    ForEachBand(threads, fine.height, band, 8);
    return fine;
  }

  /** The rows are of cells of 4 pixels. */
  std::vector<LabelledBlock>
  LabelBand(const Tensor & fine, const Tensor & narrow, int top, int bottom) const
  {
    const Tensor context(fine.width, bottom - top, m_Net.up4.outputs, 1);
    const Tensor gate(fine.width, bottom - top + 2, m_Net.gate4.outputs, 0);
    for (int y = std::max(0, top - 1); y < std::min(fine.height, bottom + 1); ++y)
    {
      m_Net.up4.Row(fine, y, context, y - top, &narrow);
      m_Net.gate4.Row(context, y - top, gate, y - top + 1);
    }
    const auto passes = [&](int left, int first) {
      for (int y = std::max(0, first - 1); y < std::min(fine.height, first + 5); ++y)
      {
        for (int x = std::max(0, left - 1); x < std::min(fine.width, left + 5); ++x)
        {
          const bool inside = x >= left && x < left + 4 && y >= first && y < first + 4;
          if (*gate.At(x, y - top + 1) >= (inside ? GateLogit : NeighbourGateLogit))
          {
            return true;
          }
        }
      }
      return false;
    };
    std::vector<LabelledBlock> blocks;
    for (int y = top; y < bottom; y += 4)
    {
      for (int x = 0; x < fine.width; x += 4)
      {
        if (passes(x, y))
        {
          blocks.push_back(LabelBlock(context, top, x, y));
        }
      }
    }
    return blocks;
  }

  /** The position is in cells of 4 pixels, and the context starts at row `top` of those. */
  LabelledBlock
  LabelBlock(const Tensor & context, int top, int left, int first) const
  {
    constexpr int cells = LabelledBlock::Side / 2;
    const Tensor  stem(cells + 4, cells + 4, m_Net.stem2.outputs, 0);
    const Tensor  mixed(cells + 2, cells + 2, m_Net.mix2.outputs, 0);
    const Tensor  last(cells, 1, m_Net.last2.outputs, 0);
    const Tensor  labels(cells, 1, m_Net.labels2.outputs, 0);
    for (int y = 0; y < stem.height; ++y)
    {
      m_Stem2.Cells(m_Input, 2 * left, 2 * first + y, stem.At(0, y), stem.width);
    }
    for (int y = 0; y < mixed.height; ++y)
    {
      m_Net.mix2.Cells(
        stem, 0, y, mixed.At(0, y), mixed.width, { context.At(left - 1, first - top - 1 + (y + 1) / 2), 1 });
    }
    LabelledBlock block{ 4 * left, 4 * first };
    for (int y = 0; y < cells; ++y)
    {
      m_Net.last2.Row(mixed, y, last, 0);
      m_Net.labels2.Row(last, 0, labels, 0);
      const auto logit = [](Activation value) { return static_cast<float>(value) / Unit; };
      for (int x = 0; x < cells; ++x)
      {
        const Activation * const values = labels.At(x, 0);
        std::transform(values, values + 2, &block.calcium[2 * y][2 * x], logit);
        std::transform(values + 2, values + 4, &block.calcium[2 * y + 1][2 * x], logit);
        std::transform(values + 4, values + 8, block.kinds[y][x].data(), logit);
      }
    }
    return block;
  }

  static const Weights &
  Loaded()
  {
    static const Weights weights;
    return weights;
  }

  const Weights & m_Net = Loaded();
  Tensor          m_Input;
  NetworkLayer    m_Stem4;
  NetworkLayer    m_Stem2;
};
} // namespace

std::vector<LabelledBlock>
RunNetwork(NetworkInput input, float pixelSize, bool mirrorX, bool mirrorY, const Threads & threads)
{
  const Inference inference(input, pixelSize, mirrorX, mirrorY, threads.Part(0, 0.05));
  input = {}; // The layers can use its memory.
  return inference.Run(threads.Part(0.05, 1));
}
} // namespace microcalc
