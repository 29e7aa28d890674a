namespace Repwright.Internal
{
    using System;
    using System.Linq;

    /// <summary>A call, and the one of the other side that it stands for.</summary>
    internal sealed class CallMapping
    {
        /// <summary>Among the other side's calls.</summary>
        public int Place;
        public FieldMapping Arguments;
    }

    /// <summary>One of the server's classes, with the way to the client's own.</summary>
    internal sealed class ClassLayout
    {
        public readonly ClassDef Server;

        /// <summary>The client's class for these objects. If it is null, the game never sees them.</summary>
        public readonly ClassDef Own;
        public readonly Pool<Snapshot> Snapshots = new Pool<Snapshot>(() => new Snapshot());
        public readonly Pool<Sample> Samples = new Pool<Sample>(() => new Sample());

        // These are made when they are first needed, so a schema costs only what is used of it.
        private readonly Decoding decoding;
        private readonly Conversions conversions;
        private SnapshotReader reader;
        private FieldMapping fields;
        private Decoder[] arguments;
        private CallMapping[] incoming, outgoing;

        private ClassLayout(ClassDef server, ClassDef own, Decoding decoding, Conversions conversions)
        {
            Server = server;
            Own = own;
            this.decoding = decoding;
            this.conversions = conversions;
        }

        public SnapshotReader Reader => reader ??= new SnapshotReader(Server, decoding);

        public FieldMapping Fields => fields ??= new FieldMapping(Server.Body, Own.Body, conversions);

        /// <summary>By the place of the server's call. An entry is null if the client has no such call.</summary>
        public CallMapping[] Incoming => incoming ??= MapCalls(Server.Calls, Own?.Calls ?? Array.Empty<CallDef>());

        /// <summary>By the place of the client's call. An entry is null if the server has no such call.</summary>
        public CallMapping[] Outgoing => outgoing ??= MapCalls(Own.Calls, Server.Calls);

        /// <summary>With a server of the same schema, the two are one object.</summary>
        public static ClassLayout[] LayOut(SchemaDef server, SchemaDef own, Scratch scratch)
        {
            var decoding = new Decoding(server, scratch);
            var conversions = new Conversions(scratch);
            NameIndex names = conversions.IndexOf(own.Classes);
            return Array.ConvertAll(server.Classes, written => new ClassLayout(written, own.Classes.ElementAtOrDefault(names.FindNearest(written)), decoding, conversions));
        }

        /// <summary>The decoder of the arguments of one of the server's calls.</summary>
        public Decoder Arguments(int place)
        {
            arguments ??= new Decoder[Server.Calls.Length];
            return arguments[place] ??= decoding.DecoderOf(Server.Calls[place].Arguments, Server.Name + "." + Server.Calls[place].Name);
        }

        private CallMapping[] MapCalls(CallDef[] from, CallDef[] to)
        {
            NameIndex names = conversions.IndexOf(to);
            return Array.ConvertAll(from, call =>
            {
                int place = names.Find(call);
                bool matches = place >= 0 && to[place].ToServer == call.ToServer && to[place].InputField < 0 == call.InputField < 0;
                return matches ? new CallMapping { Place = place, Arguments = new FieldMapping(call.Arguments, to[place].Arguments, conversions) } : null;
            });
        }
    }
}
