namespace Repwright
{
    using System.Collections.Generic;

    /// <summary>What happened to an item of an array or a map.</summary>
    public enum ItemChangeKind
    {
        /// <summary>It is new.</summary>
        Added,

        /// <summary>It has another value.</summary>
        Changed,

        /// <summary>It has gone.</summary>
        Removed,
    }

    /// <summary>The change of one item of an array or a map.</summary>
    public readonly struct ItemChange<TKey, TItem>
    {
        /// <summary>A place is -1 on the side that lacks the item.</summary>
        internal ItemChange(TKey key, List<TItem> before, int oldPlace, List<TItem> after, int newPlace)
        {
            Kind = oldPlace < 0 ? ItemChangeKind.Added : newPlace < 0 ? ItemChangeKind.Removed : ItemChangeKind.Changed;
            Key = key;
            Old = oldPlace < 0 ? default : before[oldPlace];
            New = newPlace < 0 ? default : after[newPlace];
        }

        /// <summary>What happened.</summary>
        public ItemChangeKind Kind { get; }

        /// <summary>For an array it is the index in the new one, or in the old one for an item that was removed.</summary>
        public TKey Key { get; }

        /// <summary>The item as it was, unless it was added.</summary>
        public TItem Old { get; }

        /// <summary>The item as it is, unless it was removed.</summary>
        public TItem New { get; }
    }
}
