namespace Repwright.Internal
{
    /// <summary>One integer of a state. Its ends may be the bits of unsigned numbers.</summary>
    internal sealed class Lane
    {
        public readonly long Low, High;

        /// <summary>Whether its full value takes <see cref="Width"/> bits. Otherwise that is a varint.</summary>
        public readonly bool Ranged;
        public readonly int Width;

        /// <summary>The top bits that a difference drops. It is 0 unless the lane wraps, so that High + 1 is the same as Low.</summary>
        public readonly int UnusedBits;

        public Lane(long low, long high, bool ranged = true, bool wraps = false)
        {
            Low = low;
            High = high;
            Ranged = ranged;
            Width = ranged ? Integers.BitLength((ulong)(high - low)) : 64;
            UnusedBits = wraps ? 64 - Width : 0;
        }

        /// <summary>The lane of every unsigned number in that many bits.</summary>
        public static Lane OfBits(int bits, bool wraps = false) => new Lane(0, (long)(ulong.MaxValue >> (64 - bits)), true, wraps);

        /// <summary>Wraps a value that was read or worked out, and refuses one that is then out of range.</summary>
        public long Checked(long value)
        {
            if (UnusedBits > 0) return value & High;
            Check.That((ulong)(value - Low) <= (ulong)(High - Low), "a value is out of range");
            return value;
        }

        public long Read(BitReader reader)
        {
            if (Ranged) return Checked(Low + (long)reader.ReadBits(Width));
            return Checked(Low == 0 ? (long)reader.ReadUInt() : reader.ReadInt());
        }

        public void Write(BitWriter writer, long value)
        {
            if (Ranged) writer.WriteBits((ulong)(value - Low), Width);
            else if (Low == 0) writer.WriteUInt((ulong)value);
            else writer.WriteInt(value);
        }
    }
}
