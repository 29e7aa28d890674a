namespace Repwright.Internal
{
    using System;
    using Row = Scratch.Row;

    /// <summary>A map is a container of pairs, in order of key. That order is the same for plain values and for states.</summary>
    internal static class Maps
    {
        public static int CompareKeys(TypeDef key, in Value a, in Value b)
        {
            return key.IsText ? a.Bytes.SequenceCompareTo(b.Bytes) : Integers.Compare(a.Int, b.Int, key.Unsigned);
        }

        /// <summary>Gives the item at a key, which does not exist if there is none.</summary>
        public static Value Find(in Value map, in Value key)
        {
            for (int i = 0; i < map.Count; i++)
            {
                if (map[i][0].Same(key)) return map[i][1];
            }
            return default;
        }

        /// <summary>Sorts pairs in place by merging, which keeps equal keys in their order.</summary>
        public static Row Sorted(TypeDef key, Row pairs, Scratch scratch)
        {
            Row merged = scratch.NewRow(pairs.Count);
            for (int run = 1; run < pairs.Count; run *= 2)
            {
                for (int start = 0; start < pairs.Count; start += 2 * run)
                {
                    int middle = Math.Min(start + run, pairs.Count);
                    int end = Math.Min(middle + run, pairs.Count);
                    for (int i = start, left = start, right = middle; i < end; i++)
                    {
                        bool takesLeft = right == end || (left < middle && CompareKeys(key, pairs[left][0], pairs[right][0]) <= 0);
                        merged[i] = takesLeft ? pairs[left++] : pairs[right++];
                    }
                }
                for (int i = 0; i < pairs.Count; i++) pairs[i] = merged[i];
            }
            return pairs;
        }

        /// <summary>Makes a map of at most its type's `max`, leaving out each pair whose key does not follow the one before.</summary>
        public static Value PackAscending(TypeDef map, Row pairs)
        {
            int kept = 0;
            for (int i = 0; i < pairs.Count && kept < map.Max; i++)
            {
                if (kept == 0 || CompareKeys(map.Key, pairs[kept - 1][0], pairs[i][0]) < 0) pairs[kept++] = pairs[i];
            }
            return pairs.First(kept).Pack();
        }
    }
}
