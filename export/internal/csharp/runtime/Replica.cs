namespace Repwright
{
    using System;
    using System.Collections.Generic;
    using Repwright.Internal;

    /// <summary>What a client may do with an object.</summary>
    public enum Role
    {
        /// <summary>It follows the server.</summary>
        Simulated,

        /// <summary>The client owns it, and moves it ahead of the server.</summary>
        Autonomous,

        /// <summary>It has been torn off, and is the client's own.</summary>
        Authority,
    }

    /// <summary>Why an object left.</summary>
    public enum RemoveReason
    {
        /// <summary>The server destroyed it.</summary>
        Destroyed,

        /// <summary>It is no longer relevant to this client. If it comes back, that is a new object with the same id.</summary>
        Irrelevant,

        /// <summary>The client keeps it, until it forgets it.</summary>
        TornOff,

        /// <summary>It was a predicted spawn that the server did not make.</summary>
        Withdrawn,
    }

    /// <summary>One set of values for the fields of a class.</summary>
    public class ReplicaFields
    {
        internal ReplicaFields()
        {
        }

        internal virtual int ClassIndex => -1;

        /// <summary>Sets the field at that place among the class's, inherited ones first.</summary>
        internal virtual void Load(int place, in Value plain, ConverterContext context)
        {
        }

        internal virtual Value Store(int place, ConverterContext context) => default;
    }

    /// <summary>The client's copy of an object. Each of the schema's classes derives from it.</summary>
    public class Replica
    {
        private ReplicaFields received;

        /// <summary>Makes an object that has only an id. A custom serializer returns one for a reference that it has read.</summary>
        public Replica(ulong id) => Id = id;

        /// <summary>Runs when some fields have changed or become due, with their names in the design. The list is reused.</summary>
        public event Action<Replica, IReadOnlyList<string>> Updated;

        /// <summary>Runs when <see cref="Role"/> has changed.</summary>
        public event Action<Replica> RoleChanged;

        /// <summary>Runs when the object has left. It does not run when the connection ends.</summary>
        public event Action<Replica, RemoveReason> Removed;

        /// <summary>Runs when the shown time reaches the removal. With no timeline, that is straight after <see cref="Removed"/>.</summary>
        public event Action<Replica, RemoveReason> ShownRemoved;

        /// <summary>The same on the server and on every client, and never used for another object.</summary>
        public ulong Id { get; internal set; }

        /// <summary>The name of its class in the design.</summary>
        public string ClassName => Workings?.Layout.Own.Name;

        /// <summary>What the client may do with it.</summary>
        public Role Role => Workings?.Role ?? Role.Simulated;

        /// <summary>Whether this client owns it.</summary>
        public bool IsOwned => Workings?.Newest.Owned ?? false;

        /// <summary>Whether it has been neither removed nor torn off, and the connection has not ended.</summary>
        public bool IsReplicated => Workings != null && Workings.Attached && !Workings.World.Ended;

        /// <summary>The server tick that its fields are from. For estimates of fields with <c>accuracy</c>, it moves on with each packet.</summary>
        public long StateTick => Workings?.Tick ?? 0;

        /// <summary>Null if it has only an id.</summary>
        internal Entity Workings { get; set; }

        internal ReplicaFields Received => received ??= NewFields();

        /// <summary>Null unless it is predicted, or has been lately.</summary>
        internal Prediction Prediction { get; set; }

        internal ReplicaFields PredictedFields => Prediction?.Copy ?? Received;

        /// <summary>What its properties give: the predicted fields inside the handler of an input, and otherwise the received ones.</summary>
        internal ReplicaFields CurrentFields => Prediction != null && Workings.World.Predictor.Running != null ? PredictedFields : Received;

        /// <summary>Whether the game has a handler for its input call.</summary>
        internal virtual bool PredictsInput => false;

        internal ReplicaFields ShownFields => Workings?.Show() ?? Received;

        internal bool HasUpdatedHandlers => Updated != null;

        /// <summary>
        /// Raises the events of every field with <c>notify</c>, as if it had just changed from its default and all its items were
        /// new. Call it after subscribing, so that one handler can both set something up and keep it current.
        /// </summary>
        public void NotifyAll()
        {
            FieldDef[] fields = Workings?.Layout.Own.Body.Fields ?? Array.Empty<FieldDef>();
            for (int i = 0; i < fields.Length; i++)
            {
                if (fields[i].Notify) Workings.Notify(i, fields[i].Type.Default, allItemsNew: true);
            }
        }

        internal virtual ReplicaFields NewFields() => new ReplicaFields();

        /// <summary>Raises the events of the field at that place, whose former value is in <paramref name="old"/>.</summary>
        internal virtual void RaiseChanged(int place, ReplicaFields old, in ItemDiff.Pending items)
        {
        }

        /// <summary>Raises the event of the call at that place. It runs again when it is shown, or for an input, replayed.</summary>
        internal virtual void RaiseCall(int place, in Value plain, ConverterContext context, long tick, bool again)
        {
        }

        internal ReplicaFields EditFields()
        {
            Predictor predictor = Workings?.World.Predictor;
            if (predictor?.Running == null) throw new InvalidOperationException("Edit works only inside the handler of an input.");
            return predictor.Track(this).Edit();
        }

        internal void RaiseUpdated(IReadOnlyList<string> names) => Updated?.Invoke(this, names);

        internal void RaiseRoleChanged() => RoleChanged?.Invoke(this);

        internal void RaiseRemoved(RemoveReason reason, bool shown) => (shown ? ShownRemoved : Removed)?.Invoke(this, reason);

        /// <summary>Makes the call at that place among the class's.</summary>
        internal void MakeCall<T>(int place, Converter<T> converter, in T arguments)
        {
            World world = Workings?.World ?? throw new InvalidOperationException("The object has only an id.");
            using (world.Scratch.Open()) world.Call(Workings, place, converter.Store(arguments, world.Context));
        }
    }
}
