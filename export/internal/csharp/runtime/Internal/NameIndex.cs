namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Finds the items of a list by their present and former names.</summary>
    internal sealed class NameIndex
    {
        private readonly Dictionary<string, int> places = new Dictionary<string, int>(StringComparer.Ordinal);

        /// <summary>An item's present name counts before any former one, and otherwise the first to claim a name keeps it.</summary>
        public NameIndex(IReadOnlyList<Named> items)
        {
            for (int i = items.Count - 1; i >= 0; i--)
            {
                foreach (string name in items[i].FormerNames) places[name] = i;
            }
            for (int i = items.Count - 1; i >= 0; i--) places[items[i].Name] = i;
        }

        /// <summary>Gives -1 if there is none.</summary>
        public int Find(string name) => places.TryGetValue(name, out int place) ? place : -1;

        /// <summary>Gives the place of what another schema calls so, or -1.</summary>
        public int Find(Named other)
        {
            int place = Find(other.Name);
            for (int i = 0; place < 0 && i < other.FormerNames.Length; i++) place = Find(other.FormerNames[i]);
            return place;
        }

        /// <summary>Gives the place of another schema's class, or else of its nearest base; or -1.</summary>
        public int FindNearest(ClassDef other)
        {
            int place = -1;
            for (; place < 0 && other != null; other = other.Parent) place = Find(other);
            return place;
        }
    }
}
