namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Finds the items that differ between two values of an array or a map, as the Go client does.</summary>
    internal sealed class ItemDiff
    {
        /// <summary>Bounds the search for an alignment, whose memory grows with its square. Beyond it, arrays are compared by position.</summary>
        private const int MostEdits = 1024;

        /// <summary>Each change has an item's place in the old value and in the new one, or -1.</summary>
        private readonly Pool<List<(int Old, int New)>> results = new Pool<List<(int, int)>>(() => new List<(int, int)>());

        /// <summary>The places of the items that both arrays have, and of those that are kept, last first.</summary>
        private readonly List<int> sharedOld = new List<int>(), sharedNew = new List<int>();
        private readonly List<(int Old, int New)> kept = new List<(int, int)>();
        private readonly HashSet<long> hashes = new HashSet<long>();

        /// <summary>For each number of edits and each number of drops among them, how far into the old items a path gets.</summary>
        private readonly List<int> reach = new List<int>();

        private static long HashOf(in Value item)
        {
            long hash = 0;
            for (int i = 0; i < item.Length; i++) hash = ((hash ^ (hash >> 29)) * 0x2545f4914f6cdd1d) + item.Word(i);
            return hash;
        }

        /// <summary>Gives the removals, and then the other changes, each in order of key.</summary>
        private static void CompareMaps(TypeDef key, in Value before, in Value after, List<(int, int)> changes)
        {
            for (int i = 0, j = 0; i < before.Count; i++)
            {
                while (j < after.Count && Maps.CompareKeys(key, after[j][0], before[i][0]) < 0) j++;
                if (j == after.Count || !after[j][0].Same(before[i][0])) changes.Add((i, -1));
            }
            for (int i = 0, j = 0; j < after.Count; j++)
            {
                while (i < before.Count && Maps.CompareKeys(key, before[i][0], after[j][0]) < 0) i++;
                if (i == before.Count || !before[i][0].Same(after[j][0])) changes.Add((-1, j));
                else if (!before[i].Same(after[j])) changes.Add((i, j));
            }
        }

        /// <summary>Between two kept items, what went and what came are paired as changes, and the rest are removed or added.</summary>
        private void CompareArrays(in Value before, in Value after, List<(int, int)> changes)
        {
            FindKept(before, after);
            for (int k = kept.Count - 1, i = 0, j = 0; k >= -1; k--, i++, j++)
            {
                (int oldEnd, int newEnd) = k >= 0 ? kept[k] : (before.Count, after.Count);
                for (; i < oldEnd && j < newEnd; i++, j++)
                {
                    if (!before[i].Same(after[j])) changes.Add((i, j));
                }
                while (i < oldEnd) changes.Add((i++, -1));
                while (j < newEnd) changes.Add((-1, j++));
            }
        }

        /// <summary>Finds a longest run that both arrays have in the same order; or none, if comparing by position keeps as many.</summary>
        private void FindKept(in Value before, in Value after)
        {
            FindShared(before, after, sharedOld);
            FindShared(after, before, sharedNew);
            kept.Clear();
            Align(before, after);
            int inPlace = 0;
            for (int i = 0; i < Math.Min(before.Count, after.Count); i++) inPlace += before[i].Same(after[i]) ? 1 : 0;
            if (inPlace >= kept.Count) kept.Clear();
        }

        private void FindShared(in Value items, in Value others, List<int> places)
        {
            hashes.Clear();
            places.Clear();
            for (int i = 0; i < others.Count; i++) hashes.Add(HashOf(others[i]));
            for (int i = 0; i < items.Count; i++)
            {
                if (hashes.Contains(HashOf(items[i]))) places.Add(i);
            }
        }

        /// <summary>Myers's algorithm.</summary>
        private void Align(in Value before, in Value after)
        {
            reach.Clear();
            for (int edits = 0; edits <= MostEdits; edits++)
            {
                for (int drops = 0; drops <= edits; drops++)
                {
                    int i = PathStart(edits, drops).Item;
                    int shift = edits - (2 * drops);
                    while (i < sharedOld.Count && i + shift < sharedNew.Count && before[sharedOld[i]].Same(after[sharedNew[i + shift]])) i++;
                    reach.Add(i);
                    if (i < sharedOld.Count || i + shift < sharedNew.Count) continue;
                    TraceBack(edits, drops);
                    return;
                }
            }
        }

        private int Reach(int edits, int drops) => reach[(edits * (edits + 1) / 2) + drops];

        /// <summary>Gives where a path stands after its last edit, and how many of the edits before that were drops.</summary>
        private (int Item, int DropsBefore) PathStart(int edits, int drops)
        {
            if (edits == 0) return (0, 0);
            bool adds = drops == 0 || (drops < edits && Reach(edits - 1, drops - 1) < Reach(edits - 1, drops));
            return adds ? (Reach(edits - 1, drops), drops) : (Reach(edits - 1, drops - 1) + 1, drops - 1);
        }

        private void TraceBack(int edits, int drops)
        {
            for (; edits >= 0; edits--)
            {
                (int first, int dropsBefore) = PathStart(edits, drops);
                for (int i = Reach(edits, drops) - 1; i >= first; i--) kept.Add((sharedOld[i], sharedNew[i + edits - (2 * drops)]));
                drops = dropsBefore;
            }
        }

        /// <summary>Two values of a field, which are compared only if the game asks for their items.</summary>
        internal readonly struct Pending
        {
            private readonly ItemDiff diff;
            private readonly TypeDef type;
            private readonly Value before, after;

            public Pending(ItemDiff diff, TypeDef type, in Value before, in Value after)
            {
                this.diff = diff;
                this.type = type;
                this.before = before;
                this.after = after;
            }

            public void Raise<TSender, TItem>(TSender sender, Action<TSender, ItemChange<int, TItem>> handler, List<TItem> old, List<TItem> items)
            {
                if (handler == null) return;
                List<(int, int)> changes = diff.results.Take();
                changes.Clear();
                diff.CompareArrays(before, after, changes);
                foreach ((int i, int j) in changes) handler(sender, new ItemChange<int, TItem>(j < 0 ? i : j, old, i, items, j));
                diff.results.Return(changes);
            }

            public void Raise<TSender, TKey, TItem>(TSender sender, Action<TSender, ItemChange<TKey, TItem>> handler, Dictionary<TKey, TItem> old, Dictionary<TKey, TItem> items)
            {
                if (handler == null) return;
                var was = (ReceivedMap<TKey, TItem>)old;
                var now = (ReceivedMap<TKey, TItem>)items;
                List<(int, int)> changes = diff.results.Take();
                changes.Clear();
                CompareMaps(type.Key, before, after, changes);
                foreach ((int i, int j) in changes)
                {
                    handler(sender, new ItemChange<TKey, TItem>(j < 0 ? was.KeysInOrder[i] : now.KeysInOrder[j], was.ItemsInOrder, i, now.ItemsInOrder, j));
                }
                diff.results.Return(changes);
            }
        }
    }
}
