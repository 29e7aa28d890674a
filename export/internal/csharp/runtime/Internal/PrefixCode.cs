namespace Repwright.Internal
{
    using System.Collections.Generic;
    using System.IO;

    /// <summary>A canonical prefix code: shorter codes come first, and those of one length are in order of symbol.</summary>
    internal sealed class PrefixCode
    {
        private const int LongestCode = 15;

        private readonly ushort[] countByLength = new ushort[LongestCode + 1];
        private readonly ushort[] symbolsInOrder;

        /// <summary>Takes the length of each symbol's code. One of 0 has no code.</summary>
        public PrefixCode(int[] lengths)
        {
            var symbols = new List<ushort>();
            for (int length = 1, unused = 2; length <= LongestCode; length++, unused *= 2)
            {
                for (int symbol = 0; symbol < lengths.Length; symbol++)
                {
                    if (lengths[symbol] != length) continue;
                    symbols.Add((ushort)symbol);
                    countByLength[length]++;
                    Check.That(--unused >= 0, "a code's lengths make no prefix code");
                }
            }
            symbolsInOrder = symbols.ToArray();
        }

        public int Read(BitReader reader)
        {
            ulong next = reader.Peek();
            int rank = 0; // among the codes of this length
            int shorter = 0;
            for (int length = 1; length <= LongestCode; length++, next >>= 1)
            {
                rank = (2 * rank) + (int)(next & 1);
                int count = countByLength[length];
                if (rank < count)
                {
                    reader.Skip(length);
                    return symbolsInOrder[shorter + rank];
                }
                rank -= count;
                shorter += count;
            }
            throw new InvalidDataException("some bits are no symbol of their code");
        }
    }
}
