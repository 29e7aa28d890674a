namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Reads the building blocks of a description, and bounds the memory and the time that it can take.</summary>
    internal sealed class DescriptionInput
    {
        public const int MostBytes = 4 << 20;

        private readonly BitReader reader = new BitReader();

        /// <summary>In words that are kept, or steps that are taken.</summary>
        private long allowance = 1 << 26;

        public DescriptionInput(byte[] bytes) => reader.Reset(bytes, 8 * Check.AtMost((ulong)bytes.Length, MostBytes));

        public int BytesRead => reader.Position / 8;

        public int BytesLeft => reader.Left / 8;

        public void Spend(long amount)
        {
            allowance -= amount;
            Check.That(allowance >= 0, "it holds too many values");
        }

        public Value Keep(in Value value)
        {
            Spend(2L * value.Length);
            return value.Clone();
        }

        public ulong WideUInt()
        {
            ulong number = 0;
            for (int shift = 0; ; shift += 7)
            {
                Check.That(shift < 64, "a number is too long");
                number |= reader.ReadBits(7) << shift;
                if (!reader.ReadBool()) return number;
            }
        }

        public int UInt(int most = int.MaxValue) => Check.AtMost(WideUInt(), most);

        public bool Bool() => UInt(1) == 1;

        public long Int() => Integers.Unzigzag(WideUInt());

        public double Float() => BitConverter.Int64BitsToDouble((long)reader.ReadBits(64));

        /// <summary>Reads the count of some items, each of which takes a byte at least.</summary>
        public int Count() => UInt(BytesLeft);

        public byte[] Bytes()
        {
            var bytes = new byte[Count()];
            reader.ReadBytes(bytes);
            return bytes;
        }

        public string Text() => Utf8.Decode(Bytes());

        public T[] List<T>(Func<T> read)
        {
            var items = new List<T>();
            for (int left = Count(); left > 0; left--)
            {
                Spend(16);
                items.Add(read());
            }
            return items.ToArray();
        }

        public T Name<T>(T named) where T : Named
        {
            named.Name = Text();
            named.FormerNames = List(Text);
            return named;
        }

        /// <summary><paramref name="readKnown"/> reads the content of a tag, or gives false for one that it does not know.</summary>
        public void Extras(Func<int, bool> readKnown = null)
        {
            for (int left = Count(); left > 0; left--)
            {
                int tag = UInt();
                int length = Count();
                int end = BytesRead + length;
                bool known = readKnown?.Invoke(tag) ?? false;
                Check.That(known || tag % 2 == 1, "it needs a newer client");
                if (!known) reader.Skip(8 * length);
                Check.That(BytesRead == end, "an extra is not of its length");
            }
        }
    }
}
