namespace Repwright
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using Repwright.Internal;

    /// <summary>The objects of a class and of its subclasses, oldest first. It stays up to date, and <c>foreach</c> on it allocates nothing.</summary>
    public sealed class ReplicaCollection<T> : IReadOnlyCollection<T>, ISelection where T : Replica
    {
        private readonly Population population;
        private readonly Predicate<T> isGone;

        /// <summary>It keeps those that have gone until the next frame, so that a loop over it may remove some.</summary>
        private readonly List<T> items = new List<T>();

        internal ReplicaCollection(Population population)
        {
            this.population = population;
            isGone = replica => !population.Has(replica);
        }

        /// <inheritdoc/>
        public int Count { get; private set; }

        /// <summary>Gives an enumerator that is a struct.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void ISelection.Add(Replica replica)
        {
            if (replica is not T item) return;
            items.Add(item);
            Count++;
        }

        void ISelection.NoteRemoval(Replica replica) => Count -= replica is T ? 1 : 0;

        void ISelection.Compact()
        {
            if (Count < items.Count) items.RemoveAll(isGone);
        }

        /// <summary>Walks the objects.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly ReplicaCollection<T> collection;
            private int next;

            internal Enumerator(ReplicaCollection<T> collection)
            {
                this = default;
                this.collection = collection;
            }

            /// <inheritdoc/>
            public T Current { get; private set; }

            readonly object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext()
            {
                while (next < collection.items.Count)
                {
                    Current = collection.items[next++];
                    if (collection.Count == collection.items.Count || !collection.isGone(Current)) return true;
                }
                return false;
            }

            /// <inheritdoc/>
            public void Reset() => next = 0;

            /// <inheritdoc/>
            public readonly void Dispose()
            {
            }
        }
    }
}
