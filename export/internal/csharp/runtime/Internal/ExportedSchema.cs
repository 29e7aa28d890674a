namespace Repwright.Internal
{
    using System;
    using System.Linq;

    /// <summary>A schema's fingerprint, and a digest of each of its parts, by which a mismatch is named.</summary>
    internal sealed class SchemaIdentity
    {
        public string Fingerprint;
        public (string Name, uint Digest)[] Parts;
    }

    /// <summary>A custom type, and what makes its coder. That is null unless the game has given a serializer.</summary>
    internal sealed class CustomBinding
    {
        public CustomDef Custom;
        public Func<ConverterContext, CustomCoder> Make;

        public static CustomBinding Of<T>(CustomDef custom, SerializerFactory<T> serializer, Converter<T> like)
        {
            CustomCoder Make(ConverterContext context) => new CustomCoder<T>(serializer(custom.Config, custom.Version), like, context) { Custom = custom };
            return new CustomBinding { Custom = custom, Make = serializer == null ? null : Make };
        }
    }

    /// <summary>What generated code tells the runtime.</summary>
    internal sealed class ExportedSchema
    {
        /// <summary>In base64.</summary>
        public string Description;

        /// <summary>With the game's serializers, and with their `like` types standing in.</summary>
        public SchemaIdentity Identity, StandInIdentity;

        /// <summary>By the index of its class, what makes an object with an id.</summary>
        public Func<ulong, Replica>[] NewReplica;
        public CustomBinding[] Customs;
    }

    /// <summary>One client's own schema, with the game's serializers.</summary>
    internal sealed class OwnSchema
    {
        public readonly Scratch Scratch = new Scratch();
        public readonly SchemaDef Def;
        public readonly SchemaIdentity Identity;
        public readonly Func<ulong, Replica>[] NewReplica;
        private readonly CustomCoder[] coders;

        public OwnSchema(ExportedSchema exported)
        {
            // Either every `like` stands in, or none does.
            bool likesStandIn = exported.Customs.All(binding => binding.Make == null || binding.Custom.LikeKind == Kind.Custom);
            coders = new CustomCoder[exported.Customs.Length];
            for (int i = 0; i < coders.Length; i++)
            {
                CustomDef custom = exported.Customs[i].Custom;
                if (likesStandIn && custom.LikeKind != Kind.Custom) continue;
                coders[i] = exported.Customs[i].Make?.Invoke(Context(null)) ?? throw new ArgumentException($"The serializer \"{custom.Name}\" is not given.");
            }
            Identity = likesStandIn ? exported.StandInIdentity : exported.Identity;
            NewReplica = exported.NewReplica;
            Def = Description.Read(Convert.FromBase64String(exported.Description), Choose, Scratch);

            CustomCoder Choose(CustomDef custom, ref bool standsIn)
            {
                standsIn = likesStandIn && custom.LikeKind != Kind.Custom;
                return CoderFor(custom);
            }
        }

        public ConverterContext Context(Func<ulong, Replica> find) => new ConverterContext(Scratch, coders, find);

        /// <summary>Reads a server's description. A custom value is skipped unless the game has the very same serializer.</summary>
        public SchemaDef ReadServer(byte[] description) => Description.Read(description, (CustomDef custom, ref bool _) => CoderFor(custom), Scratch);

        private CustomCoder CoderFor(CustomDef custom)
        {
            return Array.Find(coders, coder => custom.SameSerializer(coder?.Custom) && custom.LikeKind == coder.Custom.LikeKind);
        }
    }
}
