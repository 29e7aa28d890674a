namespace Testing
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Reflection;
    using Repwright;

    /// <summary>A game for any schema, which reports all that it is told. See client.go.</summary>
    internal sealed class Driver
    {
        private static readonly string[] OtherProperties = { "Shown", "Predicted" };

        private readonly List<object> events = new List<object>();
        private ReplicationClient client;
        private PipedLink link;
        private string lastError;

        public object Open(Json request)
        {
            Json settings = request["Settings"];
            link = new PipedLink(settings["Recorded"].Bool);
            var arguments = new List<object> { link, new ClientOptions { Token = settings["Token"].Bytes } };
            Type serializers = Type.GetType(request["Namespace"].Text + ".Serializers");
            if (serializers != null) arguments.Add(settings["Custom"].Bool ? Twins(serializers) : null);
            client = (ReplicationClient)Activator.CreateInstance(Type.GetType(request["Namespace"].Text + ".Client", true), arguments.ToArray());
            client.PacketRefused += cause => lastError = cause;
            client.Watch<Replica>(Subscribe);
            return null;
        }

        public object Frame(Json request)
        {
            events.Clear();
            TimeSpan now = link.Arrive(request);
            client.Receive(now);
            foreach (Json call in request["Calls"].Items) MakeCall(client.Find((ulong)call.Items[0].Long), (int)call.Items[1].Long, call.Items[2].Items);
            client.Send(now);
            return new
            {
                Events = events,
                Objects = client.All<Replica>().OrderBy(replica => replica.Id).Select(replica => Describe("spawn", replica, true)),
                Sent = link.TakeSent(),
                Synced = client.IsSynced,
                Settled = client.IsSettled,
                Malformed = client.Stats.PacketsMalformed,
                LastError = lastError,
                client.Ended,
                client.ServerVersion,
            };
        }

        public Action<TSender, TFirst> NoteOne<TSender, TFirst>(int place) where TSender : Replica
        {
            return (sender, first) => events.Add(Describe("declared", sender, false, place: place, arguments: new object[] { first }));
        }

        public Action<TSender, TFirst, TSecond> NoteTwo<TSender, TFirst, TSecond>(int place) where TSender : Replica
        {
            return (sender, first, second) => events.Add(Describe("declared", sender, false, place: place, arguments: new object[] { first, second }));
        }

        private static object Twins(Type type)
        {
            object made = Activator.CreateInstance(type);
            foreach (PropertyInfo property in type.GetProperties())
            {
                if (property.Name == "Stepped") property.SetValue(made, new SerializerFactory<double>((config, _) => new Stepped(config)));
                else if (property.Name == "Label") property.SetValue(made, new SerializerFactory<string>((_, _) => new Label<string>()));
                else property.SetValue(made, new SerializerFactory<object>((_, _) => new Label<object>()));
            }
            return made;
        }

        private static void MakeCall(Replica replica, int place, List<Json> arguments)
        {
            MethodInfo method = Values.MembersOf(replica.GetType(), type => type.GetMethods(Values.Declared))
                .Where(candidate => !candidate.IsSpecialName && candidate.ReturnType == typeof(void)).ElementAt(place);
            method.Invoke(replica, method.GetParameters().Select((parameter, i) => Values.Decode(parameter.ParameterType, arguments[i])).ToArray());
        }

        private static object Describe(string kind, Replica replica, bool withValues, IEnumerable<string> names = null, RemoveReason reason = 0, int place = 0, object[] arguments = null)
        {
            IEnumerable<PropertyInfo> fields = Values.MembersOf(replica.GetType(), type => type.GetProperties(Values.Declared)).Where(field => !OtherProperties.Contains(field.Name));
            return new
            {
                Kind = kind,
                replica.Id,
                Class = replica.ClassName,
                Role = (int)replica.Role,
                Owned = replica.IsOwned,
                Tick = replica.StateTick,
                Values = withValues ? Values.Encode(fields.Select(field => field.GetValue(replica))) : null,
                Names = names?.ToArray(),
                Reason = (int)reason,
                Event = place,
                Arguments = Values.Encode(arguments),
            };
        }

        private void Subscribe(Replica replica)
        {
            events.Add(Describe("spawn", replica, true));
            replica.Updated += (_, names) => events.Add(Describe("update", replica, true, names));
            replica.RoleChanged += _ => events.Add(Describe("role", replica, false));
            replica.Removed += (_, reason) => events.Add(Describe("remove", replica, false, reason: reason));
            int place = 0;
            foreach (EventInfo declared in Values.MembersOf(replica.GetType(), type => type.GetEvents(Values.Declared)))
            {
                Type[] arguments = declared.EventHandlerType.GenericTypeArguments;
                MethodInfo make = typeof(Driver).GetMethod(arguments.Length == 2 ? nameof(NoteOne) : nameof(NoteTwo)).MakeGenericMethod(arguments);
                declared.AddEventHandler(replica, (Delegate)make.Invoke(this, new object[] { place++ }));
            }
        }

        /// <summary>Sends a float as a whole number of steps, and a change as the difference.</summary>
        private sealed class Stepped : Serializer<double, long>
        {
            private readonly double step;

            public Stepped(string config) => step = double.Parse(Json.Parse(config)["step"].Text, CultureInfo.InvariantCulture);

            public override long Quantize(double value) => (long)(value / step);

            public override double Dequantize(long state) => state * step;

            public override void Write(BitWriter writer, long state) => writer.WriteInt(state);

            public override long Read(BitReader reader) => reader.ReadInt();

            public override long ReadChange(BitReader reader, long baseline) => baseline + reader.ReadInt();
        }

        private sealed class Label<T> : Serializer<T, string> where T : class
        {
            public override T Initial => "" as T;

            public override string Quantize(T value) => value as string;

            public override T Dequantize(string state) => state as T;

            public override void Write(BitWriter writer, string state) => writer.WriteText(state);

            public override string Read(BitReader reader) => reader.ReadText(64);
        }
    }
}
