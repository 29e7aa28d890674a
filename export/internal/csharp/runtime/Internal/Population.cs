namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The objects of one class within a population.</summary>
    internal interface ISelection
    {
        void Add(Replica replica);

        void NoteRemoval(Replica replica);

        /// <summary>Closes the gaps that removals have left. No loop over it may be under way.</summary>
        void Compact();
    }

    /// <summary>The objects that the game has, or those that it is shown, in the order that they came.</summary>
    internal sealed class Population
    {
        private readonly World world;
        private readonly Dictionary<ulong, Replica> byId = new Dictionary<ulong, Replica>();
        private readonly HashSet<Replica> members = new HashSet<Replica>();
        private readonly List<ISelection> selections = new List<ISelection>();
        private readonly ReplicaCollection<Replica> all;

        /// <summary>The array is replaced and never altered, since a handler may add another.</summary>
        private Action<Replica>[] watchers = Array.Empty<Action<Replica>>();

        public Population(World world)
        {
            this.world = world;
            all = new ReplicaCollection<Replica>(this);
            selections.Add(all);
        }

        /// <summary>Gives null if there is none.</summary>
        public Replica Find(ulong id) => byId.TryGetValue(id, out Replica replica) ? replica : null;

        public bool Has(Replica replica) => members.Contains(replica);

        /// <summary>Gives false for one that is there already, as a predicted spawn is when it gets its id.</summary>
        public bool Add(Replica replica)
        {
            if (replica.Id != 0) byId[replica.Id] = replica;
            if (!members.Add(replica)) return false;
            foreach (ISelection selection in selections) selection.Add(replica);
            return true;
        }

        public void Remove(Replica replica)
        {
            if (!members.Remove(replica)) return;
            if (Find(replica.Id) == replica) byId.Remove(replica.Id);
            foreach (ISelection selection in selections) selection.NoteRemoval(replica);
        }

        /// <summary>Runs the handlers that watch its classes.</summary>
        public void Announce(Replica replica)
        {
            foreach (Action<Replica> watcher in watchers) world.Guard(watcher, replica);
        }

        /// <summary>Adds a handler, which may be null, and gives what removes it.</summary>
        public Action Watch<T>(Action<T> handler) where T : Replica
        {
            Action<Replica> watcher = replica =>
            {
                if (replica is T item) handler?.Invoke(item);
            };
            watchers = watchers.Append(watcher).ToArray();
            return () => watchers = Array.FindAll(watchers, other => other != watcher);
        }

        public void Compact()
        {
            foreach (ISelection selection in selections) selection.Compact();
        }

        public ReplicaCollection<T> Select<T>() where T : Replica
        {
            foreach (ISelection selection in selections)
            {
                if (selection is ReplicaCollection<T> known) return known;
            }
            var made = new ReplicaCollection<T>(this);
            foreach (Replica replica in all) ((ISelection)made).Add(replica);
            selections.Add(made);
            return made;
        }
    }

    /// <summary>Undoes something when it is disposed.</summary>
    internal sealed class Undo : IDisposable
    {
        private readonly Action undo;

        public Undo(Action undo) => this.undo = undo;

        public void Dispose() => undo();
    }
}
