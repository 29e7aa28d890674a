namespace Repwright.Internal
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// The memory of one client's passing values. A value is valid until the end of the <see cref="Scope"/> that it was
    /// made in. Scopes nest, so a game's handler may call back into the client.
    /// </summary>
    internal sealed class Scratch
    {
        /// <summary>It bounds the memory, and so the time, that one packet can take: 256 MiB.</summary>
        private const int MostWords = 1 << 25;

        private long[] words = new long[4096];
        private Value[] rows = new Value[256];
        private int wordsUsed;
        private int rowsUsed;

        public Scope Open() => new Scope(this);

        /// <summary>Makes a value whose words are yet to be set.</summary>
        public Value New(int length)
        {
            if ((uint)length > (uint)(words.Length - wordsUsed))
            {
                Check.That((uint)length <= (uint)(MostWords - wordsUsed), "a value is too large");
                words = new long[Math.Min(2 * (wordsUsed + length), MostWords)]; // earlier values keep the old array
            }
            wordsUsed += length;
            return new Value(words, wordsUsed - length, length);
        }

        public Value Zeros(int length)
        {
            Value value = New(length);
            for (int i = 0; i < length; i++) value.SetWord(i, 0);
            return value;
        }

        public Value Int(long n)
        {
            Value value = New(1);
            value.SetWord(0, n);
            return value;
        }

        public Value Bool(bool holds) => Int(holds ? 1 : 0);

        public Value Float(double x) => Int(BitConverter.DoubleToInt64Bits(x));

        public Value Vector(int axes, double x, double y, double z = 0, double w = 0)
        {
            Value value = New(axes);
            for (int i = 0; i < axes; i++) value.SetAxis(i, i == 0 ? x : i == 1 ? y : i == 2 ? z : w);
            return value;
        }

        /// <summary>Makes text whose bytes are yet to be set.</summary>
        public Value Text(int length)
        {
            Value text = New(1 + ((length + 7) >> 3));
            text.SetWord(text.Length - 1, 0);
            text.SetWord(0, length);
            return text;
        }

        public Value Text(ReadOnlySpan<byte> bytes)
        {
            Value text = Text(bytes.Length);
            bytes.CopyTo(text.Bytes);
            return text;
        }

        public Value Pair(in Value first, in Value second)
        {
            Row pair = NewRow(2);
            pair[0] = first;
            pair[1] = second;
            return pair.Pack();
        }

        /// <summary>Makes a oneof. With a tag of 0 it is null.</summary>
        public Value Option(int tag, in Value members) => tag == 0 ? NewRow(0).Pack() : Pair(Int(tag), members);

        /// <summary>Makes a row in which no item exists yet.</summary>
        public Row NewRow(int count)
        {
            if ((uint)count > (uint)(rows.Length - rowsUsed))
            {
                Check.That((uint)count <= (uint)((MostWords / 4) - rowsUsed), "a value is too large");
                Array.Resize(ref rows, 2 * (rowsUsed + count));
            }
            for (int i = 0; i < count; i++) rows[rowsUsed + i] = default;
            rowsUsed += count;
            return new Row(this, rowsUsed - count, count);
        }

        public Row Unpack(in Value container)
        {
            Row row = NewRow(container.Count);
            for (int i = 0; i < row.Count; i++) row[i] = container[i];
            return row;
        }

        /// <summary>Frees, when it is disposed, all that was made since it was opened.</summary>
        internal readonly struct Scope : IDisposable
        {
            private readonly Scratch scratch;
            private readonly int wordsUsed;
            private readonly int rowsUsed;

            public Scope(Scratch scratch)
            {
                this.scratch = scratch;
                wordsUsed = scratch.wordsUsed;
                rowsUsed = scratch.rowsUsed;
            }

            public void Dispose()
            {
                scratch.wordsUsed = wordsUsed;
                scratch.rowsUsed = rowsUsed;
            }
        }

        /// <summary>The items of a container while it is being made, in any order.</summary>
        internal readonly struct Row
        {
            public readonly int Count;
            private readonly Scratch scratch;
            private readonly int start;

            public Row(Scratch scratch, int start, int count)
            {
                this.scratch = scratch;
                this.start = start;
                Count = count;
            }

            public Value this[int index]
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get => scratch.rows[start + index];
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                set => scratch.rows[start + index] = value;
            }

            public Row First(int count) => new Row(scratch, start, count);

            /// <summary>Makes the container. It frees the row, and every row that was made after it.</summary>
            public Value Pack()
            {
                Value[] items = scratch.rows;
                long length = Count + 1;
                for (int i = 0; i < Count; i++) length += items[start + i].Length;
                Value container = scratch.New((int)Math.Min(length, int.MaxValue));
                int offset = Count + 1;
                for (int i = 0; i < Count; i++)
                {
                    container.SetWord(i, offset);
                    items[start + i].CopyTo(container, offset);
                    offset += items[start + i].Length;
                }
                container.SetWord(Count, offset);
                scratch.rowsUsed = start;
                return container;
            }
        }
    }
}
