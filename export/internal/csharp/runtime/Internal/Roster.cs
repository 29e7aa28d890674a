namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>The slots that were being updated as of some packet.</summary>
    internal sealed class Roster
    {
        /// <summary>Ascending.</summary>
        public readonly List<int> Slots = new List<int>();

        /// <summary>One more than the highest slot that it has ever held.</summary>
        public int Span;
        public long Tick;

        public static void Append(List<int> target, List<int> source)
        {
            foreach (int slot in source) target.Add(slot); // AddRange allocates on Mono
        }

        /// <summary>Takes the slots that a packet named. They add to those of the same tick, and replace any others.</summary>
        public void Add(long tick, List<int> named)
        {
            bool continues = Slots.Count > 0 && tick == Tick && named[0] > Slots[Slots.Count - 1];
            if (!continues) Slots.Clear();
            Append(Slots, named);
            Tick = tick;
            Span = Math.Max(Span, named[named.Count - 1] + 1);
        }

        public void Set(Roster other)
        {
            Slots.Clear();
            Append(Slots, other.Slots);
            Span = other.Span;
            Tick = other.Tick;
        }
    }

    /// <summary>Reads which objects the steady part of a packet updates. It names only how they differ from a roster.</summary>
    internal sealed class SteadyNames
    {
        public const int LastSlot = (1 << 20) - 1;

        /// <summary>The slots of the packet that is being read, ascending.</summary>
        public readonly List<int> Named = new List<int>();

        private const int MostNamed = 9600;

        /// <summary>As of the base of the last accepted packet; and what the accepted packets after that base named.</summary>
        private readonly Roster settled = new Roster();
        private readonly Deque<(long Seq, long Tick, List<int> Slots)> later = new Deque<(long, long, List<int>)>();
        private readonly Pool<List<int>> lists = new Pool<List<int>>(() => new List<int>());

        private readonly Roster roster = new Roster();
        private readonly List<int> missed = new List<int>(), added = new List<int>();

        /// <summary>Reads the names, with the roster as of an earlier packet. It changes nothing that a later packet depends on.</summary>
        public void Read(BitReader reader, long asOf)
        {
            bool someMissed = reader.ReadBool();
            bool someAdded = reader.ReadBool();
            if (someMissed && someAdded && reader.ReadBool())
            {
                ReadPlaces(reader, reader.ReadGolomb(2, MostNamed), 0, LastSlot, Named);
                return;
            }
            roster.Set(settled);
            for (int i = 0; i < later.Count && later[i].Seq <= asOf; i++) roster.Add(later[i].Tick, later[i].Slots);

            int size = roster.Slots.Count;
            int count = someMissed ? reader.ReadGolomb(0, LastSlot) + 1 : 0;
            ReadPlaces(reader, count, Integers.GapOrder(size, count), size - 1, missed);
            int outside = roster.Span - size;
            count = someAdded ? reader.ReadGolomb(0, LastSlot) + 1 : 0;
            ReadPlaces(reader, count, outside > size ? Integers.GapOrder(outside, count) : 0, LastSlot - size, added);
            Merge(roster.Slots);
            Check.That(Named.Count <= MostNamed, "its steady part names too many slots");
        }

        /// <summary>Keeps the names of the packet that was just read.</summary>
        public void Accept(in Header header)
        {
            while (later.Count > 0 && later[0].Seq <= header.Base)
            {
                (_, long tick, List<int> slots) = later.Pop();
                settled.Add(tick, slots);
                lists.Return(slots);
            }
            if (Named.Count == 0) return;
            List<int> kept = lists.Take();
            kept.Clear();
            Roster.Append(kept, Named);
            later.Push((header.Seq, header.Tick, kept));
        }

        /// <summary>Reads ascending places up to the last, each as the gap from the one before.</summary>
        private static void ReadPlaces(BitReader reader, int count, int order, int last, List<int> places)
        {
            places.Clear();
            for (int next = 0; places.Count < count; next++)
            {
                next += reader.ReadGolomb(order, last - next);
                places.Add(next);
            }
        }

        /// <summary>An added place counts only the slots that are not in the roster.</summary>
        private void Merge(List<int> slots)
        {
            Named.Clear();
            int nextMissed = 0;
            int nextAdded = 0;
            for (int place = 0; place < slots.Count; place++)
            {
                while (nextAdded < added.Count && added[nextAdded] + place < slots[place]) Named.Add(added[nextAdded++] + place);
                if (nextMissed < missed.Count && missed[nextMissed] == place) nextMissed++;
                else Named.Add(slots[place]);
            }
            while (nextAdded < added.Count) Named.Add(added[nextAdded++] + slots.Count);
        }
    }
}
