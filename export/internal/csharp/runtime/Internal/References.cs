namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using Row = Scratch.Row;

    /// <summary>Knows who refers to each id, so that a reference follows its object's coming and going.</summary>
    internal sealed class References
    {
        private readonly Dictionary<ulong, HashSet<Entity>> holders = new Dictionary<ulong, HashSet<Entity>>();
        private readonly Pool<HashSet<Entity>> sets = new Pool<HashSet<Entity>>(() => new HashSet<Entity>());
        private readonly List<ulong> seen = new List<ulong>();
        private readonly Func<ulong, Replica> find;
        private readonly Scratch scratch;

        public References(Func<ulong, Replica> find, Scratch scratch)
        {
            this.find = find;
            this.scratch = scratch;
        }

        /// <summary>Gives null if there are none.</summary>
        public HashSet<Entity> HoldersOf(ulong id) => holders.TryGetValue(id, out HashSet<Entity> set) ? set : null;

        /// <summary>Makes null each reference to an object that the game lacks.</summary>
        public Value Resolve(TypeDef type, in Value plain)
        {
            seen.Clear();
            return ResolveAndNote(type, plain);
        }

        /// <summary>Resolves the sent fields of an object, and notes the ids in them in place of those that it had.</summary>
        public void Follow(Entity holder, Row values)
        {
            TypeDef body = holder.Layout.Server.Body;
            seen.Clear();
            foreach (int i in body.Sent) values[i] = ResolveAndNote(body.Fields[i].Type, values[i]);
            List<ulong> held = holder.HeldIds ??= new List<ulong>();
            bool same = held.Count == seen.Count;
            for (int i = 0; same && i < seen.Count; i++) same = held[i] == seen[i];
            if (same) return;

            Release(holder);
            foreach (ulong id in seen)
            {
                held.Add(id);
                (HoldersOf(id) ?? (holders[id] = sets.Take())).Add(holder);
            }
        }

        /// <summary>Forgets all that one object refers to.</summary>
        public void Release(Entity holder)
        {
            if (holder.HeldIds == null) return;
            foreach (ulong id in holder.HeldIds)
            {
                HashSet<Entity> set = HoldersOf(id);
                if (set == null || !set.Remove(holder) || set.Count > 0) continue;
                holders.Remove(id);
                sets.Return(set);
            }
            holder.HeldIds.Clear();
        }

        private Value ResolveAndNote(TypeDef type, in Value plain)
        {
            if (!type.Refers) return plain;
            if (type.Like != null) return ResolveAndNote(type.Like, plain);
            if (type.Kind == Kind.OneOf) return plain.Tag == 0 ? plain : scratch.Option(plain.Tag, ResolveAndNote(type.Options[plain.Tag - 1], plain[1]));
            if (type.Kind == Kind.Ref)
            {
                if (plain.Int != 0) seen.Add((ulong)plain.Int);
                return plain.Int == 0 || find((ulong)plain.Int) != null ? plain : scratch.Int(0);
            }
            Row parts = scratch.Unpack(plain);
            for (int i = 0; i < parts.Count; i++)
            {
                if (type.Kind == Kind.Map) parts[i] = scratch.Pair(parts[i][0], ResolveAndNote(type.Item, parts[i][1]));
                else parts[i] = ResolveAndNote(type.Item ?? type.Fields[i].Type, parts[i]);
            }
            return parts.Pack();
        }
    }
}
