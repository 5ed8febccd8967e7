#ifndef microcalc_DisjointSets_h
#define microcalc_DisjointSets_h

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace microcalc
{
/** Union-find. A set's root is its lowest member, so a parent never comes after its child. */
class DisjointSets
{
public:
  explicit DisjointSets(std::size_t size)
    : m_Parent(size)
  {
    std::iota(m_Parent.begin(), m_Parent.end(), 0);
  }

  std::uint32_t
  Root(std::uint32_t member)
  {
    while (m_Parent[member] != member)
    {
      member = m_Parent[member] = m_Parent[m_Parent[member]];
    }
    return member;
  }

  void
  Join(std::uint32_t a, std::uint32_t b)
  {
    a = Root(a);
    b = Root(b);
    m_Parent[std::max(a, b)] = std::min(a, b);
  }

  /** Each member's set, numbered in the order of their lowest members. */
  std::vector<std::uint32_t>
  Number(std::size_t & sets) &&
  {
    sets = 0;
    for (std::size_t member = 0; member < m_Parent.size(); ++member)
    {
      m_Parent[member] = m_Parent[member] == member ? sets++ : m_Parent[m_Parent[member]];
    }
    return std::move(m_Parent);
  }

private:
  std::vector<std::uint32_t> m_Parent;
};
} // namespace microcalc

#endif
