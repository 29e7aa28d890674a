namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.ExceptionServices;

    /// <summary>The client's objects. This part holds them, and runs the game's handlers safely.</summary>
    internal sealed partial class World
    {
        public readonly OwnSchema Schema;
        public readonly Scratch Scratch;
        public readonly Clock Clock = new Clock();
        public readonly Outbox Outbox = new Outbox();
        public readonly Inputs Inputs;
        public readonly Predictor Predictor;
        public readonly Corrections Corrections;
        public readonly References References;
        public readonly ItemDiff ItemDiff = new ItemDiff();

        /// <summary>The objects that the game has, torn-off ones included; and those that the shown time has reached.</summary>
        public readonly Population Present, Shown;

        /// <summary>They find an object among those that are present; that are shown; and that are either, or have only just gone.</summary>
        public readonly ConverterContext Context, ShownContext, RecentContext;

        /// <summary>The server's classes; and whether all have `baseline: sent`.</summary>
        public ClassLayout[] Layouts;
        public bool ChainsAll;

        /// <summary>Null unless the game asked for one.</summary>
        public Timeline Timeline;
        public bool Ended;
        public long CallsDropped;

        /// <summary>In seconds.</summary>
        public double RoundTrip;

        /// <summary>It grows whenever what is shown may have changed.</summary>
        public long Version;

        private readonly List<Entity> slots = new List<Entity>();
        private readonly Dictionary<ulong, Entity> entities = new Dictionary<ulong, Entity>();

        /// <summary>The objects that have gone since the references to them were last made null.</summary>
        private readonly Dictionary<ulong, Replica> departed = new Dictionary<ulong, Replica>();
        private readonly bool recorded;

        /// <summary>The first exception that a handler of the game's has thrown in this frame.</summary>
        private ExceptionDispatchInfo thrown;

        public World(OwnSchema schema, bool recorded)
        {
            Schema = schema;
            Scratch = schema.Scratch;
            this.recorded = recorded;
            Inputs = new Inputs(this);
            Predictor = new Predictor(this);
            Corrections = new Corrections(this);
            Present = new Population(this);
            Shown = new Population(this);
            References = new References(Present.Find, Scratch);
            Context = schema.Context(Present.Find);
            ShownContext = schema.Context(Shown.Find);
            RecentContext = schema.Context(id => Present.Find(id) ?? (departed.TryGetValue(id, out Replica gone) ? gone : Shown.Find(id)));
        }

        /// <summary>Settles which schema the server has. No object may have arrived yet.</summary>
        public void Start(SchemaDef server, ClientOptions options)
        {
            double delay = options.Delay?.TotalSeconds * server.TickRate ?? 3;
            Clock.Start(server.TickRate, delay);
            Timeline = options.Timeline ? new Timeline(Clock, delay, Math.Max(delay, options.MaxDelay.TotalSeconds * server.TickRate)) : null;
            Predictor.BlendTicks = options.Blend.TotalSeconds * server.TickRate;
            Layouts = ClassLayout.LayOut(server, Schema.Def, Scratch);
            ChainsAll = Array.TrueForAll(server.Classes, written => written.Chained);
        }

        public Entity InSlot(int slot) => slot < slots.Count ? slots[slot] : null;

        public Entity EntityOf(ulong id) => entities.TryGetValue(id, out Entity entity) ? entity : null;

        public IDisposable Watch<T>(Action<T> spawned, Action<T> shown) where T : Replica
        {
            (T Replica, bool IsPresent, bool IsShown)[] known = Present.Select<T>().Where(replica => replica.Workings.Announced).Union(Shown.Select<T>())
                .Select(replica => (replica, Present.Has(replica), Shown.Has(replica))).ToArray();
            var undo = new Undo(Present.Watch(spawned) + Shown.Watch(shown));
            foreach ((T replica, bool isPresent, bool isShown) in known)
            {
                if (isPresent) spawned?.Invoke(replica);
                if (isShown) shown?.Invoke(replica);
            }
            return undo;
        }

        /// <summary>Makes the call at that place among those of the client's class.</summary>
        public void Call(Entity entity, int place, in Value arguments)
        {
            if (Predictor.Running != null && entity.Layout.Own.Calls[place].InputField >= 0) throw new InvalidOperationException("An input cannot make another.");
            CallMapping mapped = entity.Layout.Outgoing[place];
            CallDef call = mapped == null ? null : entity.Layout.Server.Calls[mapped.Place];
            if (call == null || !entity.Attached || Ended || (call.InputField >= 0 && !entity.IsDriven))
            {
                CallsDropped++;
                return;
            }
            if (recorded) return;
            // The client's own ranges hold first, so that an old game sends what it always did.
            TypeDef own = entity.Layout.Own.Calls[place].Arguments;
            Value held = mapped.Arguments.ChangesNothing ? arguments : States.Dequantize(own, States.Quantize(own, arguments, Scratch), Scratch);
            Value state = States.Quantize(call.Arguments, mapped.Arguments.Convert(held), Scratch);
            if (call.InputField >= 0)
            {
                Predictor.RunNew(Inputs.Add(entity, place, held, state));
                return;
            }
            States.Write(Outbox.Begin(entity, Layouts.Length, mapped.Place, Clock.ShownMoment), call.Arguments, state);
            Outbox.End(call, Clock.ShownMoment);
        }

        /// <summary>Runs a handler of the game's. What it throws stops nothing, and is kept for <see cref="Rethrow"/>.</summary>
        public void Guard<T>(Action<T> handler, T argument)
        {
            try
            {
                handler?.Invoke(argument);
            }
            catch (Exception exception)
            {
                thrown ??= ExceptionDispatchInfo.Capture(exception);
            }
        }

        public void Rethrow()
        {
            ExceptionDispatchInfo first = thrown;
            thrown = null;
            first?.Throw();
        }
    }
}
