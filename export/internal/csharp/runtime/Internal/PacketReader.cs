namespace Repwright.Internal
{
    using System.Collections.Generic;

    /// <summary>A call from the server. Its arguments are plain values of the client's own call.</summary>
    internal struct IncomingCall
    {
        public ulong Id;
        public ClassLayout Layout;

        /// <summary>Among the calls of the client's class.</summary>
        public int Place;
        public bool Reliable;
        public long Tick;
        public Value Arguments;
    }

    /// <summary>Reads a data packet. Nothing here has any effect, so a packet that turns out to be malformed is simply forgotten.</summary>
    internal sealed class PacketReader
    {
        public readonly List<(Entity Entity, Snapshot Snapshot)> States = new List<(Entity, Snapshot)>();
        public readonly List<(Entity Entity, RemoveReason Reason)> Removals = new List<(Entity, RemoveReason)>();
        public readonly List<IncomingCall> ReliableCalls = new List<IncomingCall>(), UnreliableCalls = new List<IncomingCall>();
        public Header Header;

        /// <summary>Whether the server has said that the client is synced.</summary>
        public bool Synced;

        private const long EveryPacket = long.MaxValue;

        private readonly World world;
        private readonly SteadyNames steady = new SteadyNames();
        private readonly Pool<Fragment> fragmentPool = new Pool<Fragment>(() => new Fragment());
        private readonly InStream callStream, stateStream;
        private readonly List<Fragment> fragments = new List<Fragment>();
        private readonly List<int> chained = new List<int>();
        private readonly HashSet<ulong> spawnedIds = new HashSet<ulong>();
        private readonly HashSet<int> spawnedSlots = new HashSet<int>();

        /// <summary>Counts every attempt, to spot an object that is named twice.</summary>
        private long attempt;

        public PacketReader(World world)
        {
            this.world = world;
            callStream = new InStream(fragmentPool);
            stateStream = new InStream(fragmentPool);
        }

        private enum StateMessage { Spawn, Update, Synced }

        /// <summary>Reads what follows a header.</summary>
        public void Read(BitReader reader, in Header header)
        {
            Header = header;
            Clear();
            int deferred = 0; // the chained, restated updates, which follow the steady part
            for (int lastKind = -1; reader.ReadBool();)
            {
                int kind = (int)reader.ReadBits(3);
                Check.That(kind > lastKind, "its blocks are out of order");
                lastKind = kind;
                int count = reader.ReadGolomb(2, int.MaxValue - 1) + 1;
                Check.That(count <= reader.Left, "it ends early");
                if (kind == (int)BlockKind.ChainedRestated) deferred = count;
                else ReadRecords(reader, (BlockKind)kind, count);
            }
            if (world.ChainsAll && !header.Unbroken) return;

            ReadSteadyPart(reader);
            if (!header.Unbroken && chained.Count + deferred > 0) return;
            foreach (int slot in chained) ReadUpdate(reader, slot, header.Tick, EveryPacket, false);
            ReadRecords(reader, BlockKind.ChainedRestated, deferred);
            reader.ReadEnd();
        }

        /// <summary>Takes in a packet that was read whole, and reads the reliable messages that it completes.</summary>
        public void Accept()
        {
            steady.Accept(Header);
            foreach (Fragment fragment in fragments)
            {
                InStream stream = fragment.OfState ? stateStream : callStream;
                stream.Add(fragment);
                for (BitReader message = stream.Take(); message != null; message = stream.Take())
                {
                    if (stream == stateStream) ReadStateMessage(message);
                    else ReadCall(message, ReadTick(message), ReliableCalls);
                    message.ReadEnd();
                }
            }
        }

        private static long ReadTick(BitReader reader) => Channel.CheckedTick((long)reader.ReadUInt());

        /// <summary>What a refused packet took from the pools is left to the garbage collector.</summary>
        private void Clear()
        {
            attempt++;
            States.Clear();
            Removals.Clear();
            ReliableCalls.Clear();
            UnreliableCalls.Clear();
            fragments.Clear();
            spawnedIds.Clear();
            spawnedSlots.Clear();
            steady.Named.Clear();
        }

        private void ReadRecords(BitReader reader, BlockKind kind, int count)
        {
            int slot = -1;
            ulong id = 0;
            for (; count > 0; count--)
            {
                if (kind >= BlockKind.Spawns && kind != BlockKind.Extensions) slot += 1 + reader.ReadGolomb(0, SteadyNames.LastSlot - slot - 1);
                switch (kind)
                {
                    case BlockKind.Calls:
                        ReadCall(reader, Channel.CheckedTick(Header.Tick - Integers.Unzigzag(reader.ReadGolomb(0))), UnreliableCalls);
                        break;
                    case BlockKind.Fragments:
                        fragments.Add(fragmentPool.Take());
                        fragments[fragments.Count - 1].Read(reader);
                        break;
                    case BlockKind.Spawns:
                        id += 1 + (ulong)reader.ReadInt();
                        ReadSpawn(reader, slot, id, Header.Tick);
                        break;
                    case BlockKind.Removals:
                        var reason = (RemoveReason)reader.ReadUpTo((int)RemoveReason.TornOff);
                        if (world.InSlot(slot) != null) Removals.Add((Claim(slot), reason)); // it is empty if the spawn was lost
                        break;
                    case BlockKind.Extensions:
                        reader.ReadGolomb(0); // its type, of which a server sends none yet
                        reader.Skip(reader.ReadGolomb(6, int.MaxValue));
                        break;
                    default:
                        ReadUpdate(reader, slot, Header.Tick, kind == BlockKind.ChainedRestated ? EveryPacket : Header.Base, kind != BlockKind.Updates);
                        break;
                }
            }
        }

        /// <summary>An update is chained if its class has `baseline: sent`, or if the server cannot know yet that the object is here.</summary>
        private void ReadSteadyPart(BitReader reader)
        {
            steady.Read(reader, world.ChainsAll ? EveryPacket : Header.Base);
            chained.Clear();
            foreach (int slot in steady.Named)
            {
                Entity entity = world.InSlot(slot);
                if (entity == null || entity.Layout.Server.Chained || entity.SpawnSeq > Header.Base) chained.Add(slot);
                else ReadUpdate(reader, slot, Header.Tick, Header.Base, false);
            }
        }

        private void ReadStateMessage(BitReader reader)
        {
            var kind = (StateMessage)reader.ReadUpTo((int)StateMessage.Synced);
            if (kind == StateMessage.Synced)
            {
                Synced = true;
                return;
            }
            long tick = ReadTick(reader);
            int slot = reader.ReadGolomb(0, SteadyNames.LastSlot);
            if (kind == StateMessage.Spawn) ReadSpawn(reader, slot, reader.ReadUInt(), tick);
            else ReadUpdate(reader, slot, tick, EveryPacket, true);
        }

        /// <summary>Gives the object in a slot, which one packet may name only once.</summary>
        private Entity Claim(int slot)
        {
            Entity entity = world.InSlot(slot);
            Check.That(entity != null, "it names an object that the client lacks");
            Check.That(entity.LastAttempt != attempt, "it names one object twice");
            entity.LastAttempt = attempt;
            return entity;
        }

        private ClassLayout ReadClass(BitReader reader) => world.Layouts[reader.ReadUpTo(world.Layouts.Length - 1)];

        private Snapshot AddState(Entity entity, long tick)
        {
            Snapshot snapshot = entity.Layout.Snapshots.Take();
            snapshot.Seq = Header.Seq;
            snapshot.Tick = tick;
            snapshot.TeleportTick = -1;
            States.Add((entity, snapshot));
            return snapshot;
        }

        private void ReadSpawn(BitReader reader, int slot, ulong id, long tick)
        {
            bool vacant = id != 0 && world.InSlot(slot) == null && world.EntityOf(id) == null && spawnedIds.Add(id) && spawnedSlots.Add(slot);
            Check.That(vacant, "it spawns an object that the client has, or into a slot that is taken");
            var entity = new Entity(world, ReadClass(reader), id) { Slot = slot, SpawnSeq = Header.Seq, SpawnTick = tick };
            entity.Layout.Reader.ReadFirst(reader, AddState(entity, tick));
        }

        /// <summary>Its baselines are from the packets up to <paramref name="through"/>.</summary>
        private void ReadUpdate(BitReader reader, int slot, long tick, long through, bool restated)
        {
            Entity entity = Claim(slot);
            Snapshot baseline = entity.Newest.Through(through);
            Check.That(baseline != null, "an update is coded against a state that the client lacks");
            Check.That(tick > entity.Newest.Tick, "an object's state goes back in time");
            entity.Layout.Reader.ReadNext(reader, AddState(entity, tick), baseline, restated);
        }

        private void ReadCall(BitReader reader, long tick, List<IncomingCall> calls)
        {
            ulong id = reader.ReadUInt();
            ClassLayout layout = ReadClass(reader);
            int place = reader.ReadUpTo(layout.Server.Calls.Length - 1);
            CallDef call = layout.Server.Calls[place];
            Check.That(!call.ToServer && call.Reliable == (calls == ReliableCalls), "a call does not travel that way");
            Value state = layout.Arguments(place).Read(reader, default);
            CallMapping own = layout.Incoming[place];
            if (own == null) return;
            Value arguments = own.Arguments.Convert(Internal.States.Dequantize(call.Arguments, state, world.Scratch));
            calls.Add(new IncomingCall { Id = id, Layout = layout, Place = own.Place, Reliable = call.Reliable, Tick = tick, Arguments = arguments });
        }
    }
}
