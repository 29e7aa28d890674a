namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>A queue whose items can be read by place.</summary>
    internal sealed class Deque<T>
    {
        private T[] items = new T[8];
        private int first;

        public int Count { get; private set; }

        public ref T Last => ref this[Count - 1];

        public ref T this[int index] => ref items[(first + index) & (items.Length - 1)];

        public void Push(T item)
        {
            if (Count == items.Length)
            {
                var grown = new T[2 * Count];
                for (int i = 0; i < Count; i++) grown[i] = this[i];
                items = grown;
                first = 0;
            }
            this[Count++] = item;
        }

        public T Pop()
        {
            T item = this[0];
            this[0] = default;
            first = (first + 1) & (items.Length - 1);
            Count--;
            return item;
        }
    }

    /// <summary>Objects that are used again, so that a steady frame makes none.</summary>
    internal sealed class Pool<T>
    {
        private readonly Stack<T> spare = new Stack<T>();
        private readonly Func<T> make;
        private int made;

        public Pool(Func<T> make) => this.make = make;

        /// <summary>When it runs out it grows by half, so that a new peak seldom needs more.</summary>
        public T Take()
        {
            for (int more = spare.Count > 0 ? 0 : 1 + (made / 2); more > 0; more--, made++) spare.Push(make());
            return spare.Pop();
        }

        public void Return(T item) => spare.Push(item);
    }
}
