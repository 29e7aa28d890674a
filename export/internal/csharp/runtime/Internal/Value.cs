namespace Repwright.Internal
{
    using System;
    using System.Runtime.CompilerServices;
    using System.Runtime.InteropServices;

    /// <summary>
    /// A value of any of a schema's types, as a run of words in an array that belongs to something else. So making,
    /// copying and comparing values takes no memory from the heap. A value has three forms:
    /// <code>
    ///   the game's  -Store->  plain  -Quantize->    state  -Write->  bits
    ///               &lt;-Load-          &lt;-Dequantize-         &lt;-Read-
    /// </code>
    /// A state's numbers are a word for each lane. A plain float or vector is the bits of a double for each axis, a class
    /// is its place plus 1, and flags are a bit each. Text is its length and then its bytes. A struct, an array, a map and
    /// a map's pair are containers: the offset of each item, the offset of the end, and then the items. A oneof is a
    /// container of its tag and its members, or of nothing. A custom value's state is its bits.
    /// </summary>
    internal readonly struct Value
    {
        public readonly int Length;
        private readonly long[] words;
        private readonly int start;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Value(long[] words, int start, int length)
        {
            this.words = words;
            this.start = start;
            Length = length;
        }

        /// <summary>False for the default Value, which stands for a member that is absent or a field that is not due.</summary>
        public bool Exists => Length > 0;

        public long Int => Word(0);

        public bool Bool => Word(0) != 0;

        public double Float => Axis(0);

        /// <summary>Of a container's items.</summary>
        public int Count => (int)Word(0) - 1;

        /// <summary>Whether all of a container's items exist.</summary>
        public bool IsFull
        {
            get
            {
                for (int i = Count; i > 0; i--)
                {
                    if (Word(i) == Word(i - 1)) return false;
                }
                return true;
            }
        }

        /// <summary>Of a oneof: the place of its option plus 1, or 0.</summary>
        public int Tag => Count == 0 ? 0 : (int)this[0].Int;

        public Span<byte> Bytes => MemoryMarshal.AsBytes(new Span<long>(words, start + 1, Length - 1)).Slice(0, (int)Int);

        public Value this[int item]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                Check.That((uint)item + 1 < (uint)Length, "a value is not of its type");
                int from = (int)words[start + item];
                return new Value(words, start + from, (int)words[start + item + 1] - from);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long Word(int index)
        {
            Check.That((uint)index < (uint)Length, "a value is not of its type");
            return words[start + index];
        }

        public double Axis(int index) => BitConverter.Int64BitsToDouble(Word(index));

        public bool HasFlag(int place) => ((Word(place >> 6) >> place) & 1) != 0;

        // These three fill in a value that has just been made.
        public void SetWord(int index, long word) => words[start + index] = word;

        public void SetAxis(int index, double x) => SetWord(index, BitConverter.DoubleToInt64Bits(x));

        public void SetFlag(int place) => SetWord(place >> 6, Word(place >> 6) | (1L << place));

        /// <summary>Whether two values are the same bit for bit.</summary>
        public bool Same(in Value other)
        {
            if (Length != other.Length) return false;
            long[] own = words, others = other.words;
            for (int i = start, j = other.start, end = start + Length; i < end; i++, j++)
            {
                if (own[i] != others[j]) return false;
            }
            return true;
        }

        /// <summary>Copies it into another value, from that word on.</summary>
        public void CopyTo(in Value target, int offset)
        {
            if (Length > 8)
            {
                Array.Copy(words, start, target.words, target.start + offset, Length);
                return;
            }
            long[] from = words, to = target.words;
            for (int i = start, j = target.start + offset, end = start + Length; i < end; i++, j++) to[j] = from[i];
        }

        /// <summary>Gives a copy that has an array of its own.</summary>
        public Value Clone()
        {
            var copy = new Value(new long[Length], 0, Length);
            CopyTo(copy, 0);
            return copy;
        }
    }

    /// <summary>Keeps a copy of one value at a time, in an array that it reuses.</summary>
    internal struct Cell
    {
        private long[] words;
        private int length;

        public readonly Value Value => new Value(words, 0, length);

        public void Set(in Value value)
        {
            if (words == null || words.Length < value.Length) words = new long[value.Length + (value.Length / 2)];
            length = value.Length;
            value.CopyTo(Value, 0);
        }
    }
}
