namespace Repwright
{
    using System;
    using System.Diagnostics;
    using Repwright.Internal;

    /// <summary>
    /// One connection to a server, and its copies of the objects that are relevant to it. Use it from one thread at a time. No
    /// method waits for the network, and every handler runs inside <see cref="Receive()"/>.
    /// </summary>
    public abstract class ReplicationClient : IDisposable
    {
        private readonly World world;
        private readonly Connection connection;
        private readonly Stopwatch stopwatch = Stopwatch.StartNew();

        internal ReplicationClient(ExportedSchema schema, PacketLink link, ClientOptions options)
        {
            options ??= new ClientOptions();
            if (options.Token.Length > Handshake.MostTokenBytes) throw new ArgumentException("The token is over 1,024 bytes.", nameof(options));
            if (options.Timeout <= TimeSpan.Zero || options.Delay < TimeSpan.Zero) throw new ArgumentException("Timeout must be positive, and Delay not negative.", nameof(options));
            world = new World(new OwnSchema(schema), link?.IsRecording ?? throw new ArgumentNullException(nameof(link)));
            connection = new Connection(world, link, options)
            {
                OnConnected = () => Connected?.Invoke(),
                OnSynced = () => Synced?.Invoke(),
                OnRefused = cause => PacketRefused?.Invoke(cause),
                OnEnded = why => Disconnected?.Invoke(why),
            };
        }

        /// <summary>Runs when the server has accepted the client.</summary>
        public event Action Connected;

        /// <summary>Runs when every object that was relevant on the first tick has arrived.</summary>
        public event Action Synced;

        /// <summary>Runs with the cause when a packet was malformed. It changed nothing, and counts as lost; 16 in a row end the connection.</summary>
        public event Action<string> PacketRefused;

        /// <summary>Runs when the connection has ended, or could not be made. It is the last event.</summary>
        public event Action<Disconnect> Disconnected;

        /// <summary>Whether the server has accepted the client, and the connection has not ended.</summary>
        public bool IsConnected => connection.IsConnected;

        /// <summary>Whether every object that was relevant on the first tick has arrived.</summary>
        public bool IsSynced => connection.IsSynced;

        /// <summary>Whether no call is waiting to be sent, and the server has acknowledged every reliable one.</summary>
        public bool IsSettled => world.Outbox.IsSettled;

        /// <summary>Why the connection ended, or null while it has not.</summary>
        public Disconnect Ended => connection.Ended;

        /// <summary>The server's ticks a second. Until the client is connected, it is that of its own schema.</summary>
        public int TickRate => world.Clock.TickRate;

        /// <summary>The <c>version</c> of the server's schema, once connected. It is 0 if that has none.</summary>
        public long ServerVersion => connection.ServerVersion;

        /// <summary>The server's time as of the last frame, from its tick 0. It never goes back.</summary>
        public TimeSpan ServerTime => FromSeconds(world.Clock.Now.Server / TickRate);

        /// <summary>The time that <c>smooth</c> fields are showing. It is never later than the newest tick to arrive.</summary>
        public TimeSpan ShownTime => FromSeconds(world.Clock.Now.Shown / TickRate);

        /// <summary>The tick of <see cref="ShownTime"/>.</summary>
        public long ShownTick => world.Clock.ShownTick;

        /// <summary>The tick of the newest packet, which fields with <c>accuracy</c> are estimated for.</summary>
        public long NewestTick => Math.Max(world.Clock.Newest, 0);

        /// <summary>How far the shown time is kept behind the arriving ticks. It changes only on a timeline.</summary>
        public TimeSpan Delay => FromSeconds(world.Clock.Now.Delay / TickRate);

        /// <summary>What the connection has carried so far.</summary>
        public LinkStats Stats => connection.Stats;

        /// <summary>Gives the objects of a class and of its subclasses, torn-off ones included.</summary>
        public ReplicaCollection<T> All<T>() where T : Replica => world.Present.Select<T>();

        /// <summary>Gives the objects to draw. On a timeline they are those that existed at the shown time.</summary>
        public ReplicaCollection<T> AllShown<T>() where T : Replica => world.Shown.Select<T>();

        /// <summary>Gives the object with that id, or null.</summary>
        public Replica Find(ulong id) => world.Present.Find(id);

        /// <summary>Adds handlers for the objects of a class, and runs them for those that are there now. Dispose the result to remove them.</summary>
        /// <param name="spawned">Runs when an object arrives, before any other of its events. It may be null.</param>
        /// <param name="shown">Runs when an object enters <see cref="AllShown"/>. It may be null.</param>
        public IDisposable Watch<T>(Action<T> spawned = null, Action<T> shown = null) where T : Replica => world.Watch(spawned, shown);

        /// <summary>Lets go of a torn-off object, which the client would otherwise keep. It gives false for any other.</summary>
        public bool Forget(Replica replica) => world.Forget(replica?.Workings);

        /// <summary>
        /// Gives true once for each tick that has passed on the server. Loop on it in every frame, between <see cref="Receive()"/> and
        /// <see cref="Send()"/>, and make one input for each object each time. It makes up for 8 ticks at most.
        /// </summary>
        public bool NextInputDue() => world.Inputs.TakeDue();

        /// <summary>
        /// Shows an object at once that the server is expected to spawn for this input. Call it inside the handler of an input. The
        /// guess has the id 0, and is only in <see cref="AllShown"/>. If no object comes to take its place, it is withdrawn.
        /// </summary>
        public void SpawnPredicted(ReplicaFields fields) => world.Predictor.Spawn(fields ?? throw new ArgumentNullException(nameof(fields)));

        /// <summary>Says how to tell that an owned object from the server, the second argument, is a guess, the first. The guess then becomes it.</summary>
        public void PredictSpawns<T>(Func<T, T, bool> same) where T : Replica
        {
            world.Predictor.SpawnTests.Add((guess, real) => guess is T typed && same(typed, (T)real));
        }

        /// <summary>Receives and then sends, by the client's own clock. Call it on every frame.</summary>
        public void Update() => Update(stopwatch.Elapsed);

        /// <summary>Receives and then sends, at a time since any fixed moment.</summary>
        public void Update(TimeSpan now)
        {
            connection.Receive(now.TotalSeconds);
            Send(now);
            world.Rethrow();
        }

        /// <summary>Applies what has arrived, and runs the handlers. If one throws, the rest still run, and then it throws that.</summary>
        public void Receive() => Receive(stopwatch.Elapsed);

        /// <inheritdoc cref="Receive()"/>
        public void Receive(TimeSpan now)
        {
            connection.Receive(now.TotalSeconds);
            world.Rethrow();
        }

        /// <summary>Sends acknowledgements, and the calls made so far.</summary>
        public void Send() => Send(stopwatch.Elapsed);

        /// <inheritdoc cref="Send()"/>
        public void Send(TimeSpan now) => connection.Send(now.TotalSeconds);

        /// <summary>
        /// Sends the calls that are waiting, once, says goodbye and disposes the link. To be sure of a reliable call, first wait
        /// until <see cref="IsSettled"/>. The objects keep their last state.
        /// </summary>
        public void Dispose()
        {
            connection.Close();
            GC.SuppressFinalize(this);
        }

        /// <summary>Unlike TimeSpan.FromSeconds on some runtimes, it does not round to milliseconds.</summary>
        internal static TimeSpan FromSeconds(double seconds) => new TimeSpan(Integers.FromFloat(Floats.Round(seconds * TimeSpan.TicksPerSecond), false));
    }
}
