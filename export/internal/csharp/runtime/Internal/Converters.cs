namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Text;
    using Row = Scratch.Row;

    /// <summary>What converting a value needs of its client.</summary>
    internal sealed class ConverterContext
    {
        public readonly Scratch Scratch;

        /// <summary>Finds an object by its id. If it is null, a reference becomes an object that has only its id.</summary>
        public readonly Func<ulong, Replica> Find;
        public readonly CustomCoder[] Customs;

        private char[] characters = Array.Empty<char>();

        public ConverterContext(Scratch scratch, CustomCoder[] customs, Func<ulong, Replica> find)
        {
            Scratch = scratch;
            Customs = customs;
            Find = find;
        }

        /// <summary>Decodes text. It makes no new string if that is the same as the old one.</summary>
        public string Decode(ReadOnlySpan<byte> text, string old)
        {
            if (text.IsEmpty) return "";
            if (characters.Length < text.Length) characters = new char[2 * text.Length];
            int length = Encoding.UTF8.GetChars(text, characters);
            return old != null && old.AsSpan().SequenceEqual(characters.AsSpan(0, length)) ? old : new string(characters, 0, length);
        }
    }

    /// <summary>Converts between plain values and one of the game's types. Generated code has one for each struct.</summary>
    internal abstract class Converter<T>
    {
        /// <summary>It reuses the lists and the strings that the old value has.</summary>
        public abstract void Load(in Value plain, ref T value, ConverterContext context);

        public abstract Value Store(in T value, ConverterContext context);
    }

    /// <summary>Converts a type whose values hold no lists.</summary>
    internal sealed class SimpleConverter<T> : Converter<T>
    {
        private readonly Func<Value, T> load;
        private readonly Func<T, Scratch, Value> store;

        public SimpleConverter(Func<Value, T> load, Func<T, Scratch, Value> store)
        {
            this.load = load;
            this.store = store;
        }

        public override void Load(in Value plain, ref T value, ConverterContext context) => value = load(plain);

        public override Value Store(in T value, ConverterContext context) => store(value, context.Scratch);
    }

    internal static class Converters
    {
        public static readonly Converter<bool> Bool = new SimpleConverter<bool>(plain => plain.Bool, (value, s) => s.Bool(value));
        public static readonly Converter<int> Int = new SimpleConverter<int>(plain => (int)plain.Int, (value, s) => s.Int(value));
        public static readonly Converter<long> Long = new SimpleConverter<long>(plain => plain.Int, (value, s) => s.Int(value));
        public static readonly Converter<ulong> ULong = new SimpleConverter<ulong>(plain => (ulong)plain.Int, (value, s) => s.Int((long)value));
        public static readonly Converter<double> Double = new SimpleConverter<double>(plain => plain.Float, (value, s) => s.Float(value));
        public static readonly Converter<string> String = new StringConverter();
        public static readonly Converter<byte[]> Bytes = new BytesConverter();

        public static readonly Converter<Vec2> Vec2 = new SimpleConverter<Vec2>(
            plain => new Vec2(plain.Axis(0), plain.Axis(1)), (v, s) => s.Vector(2, v.X, v.Y));

        public static readonly Converter<Vec3> Vec3 = new SimpleConverter<Vec3>(
            plain => new Vec3(plain.Axis(0), plain.Axis(1), plain.Axis(2)), (v, s) => s.Vector(3, v.X, v.Y, v.Z));

        public static readonly Converter<Rotator> Rotator = new SimpleConverter<Rotator>(
            plain => new Rotator(plain.Axis(0), plain.Axis(1), plain.Axis(2)), (r, s) => s.Vector(3, r.Pitch, r.Yaw, r.Roll));

        public static readonly Converter<Quat> Quat = new SimpleConverter<Quat>(
            plain => new Quat(plain.Axis(0), plain.Axis(1), plain.Axis(2), plain.Axis(3)), (q, s) => s.Vector(4, q.X, q.Y, q.Z, q.W));

        /// <summary>Converts an enum, a class, or flags that fit in one word.</summary>
        public static Converter<T> Enum<T>(Func<long, T> load, Func<T, long> store)
        {
            return new SimpleConverter<T>(plain => load(plain.Int), (value, s) => s.Int(store(value)));
        }

        /// <summary>Loads one option of a oneof, which is null unless the oneof has that tag.</summary>
        public static T? LoadOption<T>(in Value plain, int tag, T? old, Converter<T> members, ConverterContext context) where T : struct
        {
            if (plain.Tag != tag) return null;
            T loaded = old.GetValueOrDefault();
            members.Load(plain[1], ref loaded, context);
            return loaded;
        }

        public static List<T> Repeated<T>(int count, Func<T> make)
        {
            var list = new List<T>(count);
            while (list.Count < count) list.Add(make());
            return list;
        }

        /// <summary>Gives a list that has so many items, and keeps as many as it can of those that it had.</summary>
        public static List<T> Resized<T>(List<T> list, int count)
        {
            list ??= new List<T>(count);
            if (list.Count > count) list.RemoveRange(count, list.Count - count);
            while (list.Count < count) list.Add(default);
            return list;
        }

        private sealed class StringConverter : Converter<string>
        {
            public override void Load(in Value plain, ref string value, ConverterContext context) => value = context.Decode(plain.Bytes, value);

            public override Value Store(in string value, ConverterContext context)
            {
                Value text = context.Scratch.Text(Encoding.UTF8.GetByteCount(value ?? ""));
                if (text.Int > 0) Encoding.UTF8.GetBytes(value.AsSpan(), text.Bytes);
                return text;
            }
        }

        private sealed class BytesConverter : Converter<byte[]>
        {
            public override void Load(in Value plain, ref byte[] value, ConverterContext context)
            {
                if (value?.Length != plain.Int) value = new byte[plain.Int];
                plain.Bytes.CopyTo(value);
            }

            public override Value Store(in byte[] value, ConverterContext context) => context.Scratch.Text(value);
        }
    }

    internal sealed class RefConverter<T> : Converter<T> where T : Replica
    {
        private readonly Func<ulong, T> withId;

        public RefConverter(Func<ulong, T> withId) => this.withId = withId;

        public override void Load(in Value plain, ref T value, ConverterContext context)
        {
            ulong id = (ulong)plain.Int;
            value = id == 0 ? null : context.Find == null ? withId(id) : context.Find(id) as T;
        }

        public override Value Store(in T value, ConverterContext context) => context.Scratch.Int((long)(value?.Id ?? 0));
    }

    /// <summary>Converts flags that do not fit in one word, as the list of those that are set.</summary>
    internal sealed class ManyFlagsConverter<T> : Converter<List<T>>
    {
        private readonly Converter<T> flag;
        private readonly int count;

        public ManyFlagsConverter(Converter<T> flag, int count)
        {
            this.flag = flag;
            this.count = count;
        }

        public override void Load(in Value plain, ref List<T> value, ConverterContext context)
        {
            value = Converters.Resized(value, 0);
            for (int place = 0; place < count; place++)
            {
                if (!plain.HasFlag(place)) continue;
                T item = default;
                flag.Load(context.Scratch.Int(place), ref item, context);
                value.Add(item);
            }
        }

        public override Value Store(in List<T> value, ConverterContext context)
        {
            Value flags = context.Scratch.Zeros((count + 63) / 64);
            for (int i = 0; i < value?.Count; i++)
            {
                long place = flag.Store(value[i], context).Int;
                if (place >= 0 && place < count) flags.SetFlag((int)place);
            }
            return flags;
        }
    }

    internal sealed class ListConverter<T> : Converter<List<T>>
    {
        private readonly Converter<T> item;

        public ListConverter(Converter<T> item) => this.item = item;

        public override void Load(in Value plain, ref List<T> value, ConverterContext context)
        {
            value = Converters.Resized(value, plain.Count);
            for (int i = 0; i < value.Count; i++)
            {
                T loaded = value[i];
                item.Load(plain[i], ref loaded, context);
                value[i] = loaded;
            }
        }

        public override Value Store(in List<T> value, ConverterContext context)
        {
            Row items = context.Scratch.NewRow(value?.Count ?? 0);
            for (int i = 0; i < items.Count; i++) items[i] = item.Store(value[i], context);
            return items.Pack();
        }
    }

    /// <summary>A map that was received. It also has its pairs by place, so that they can be reused and compared.</summary>
    internal sealed class ReceivedMap<TKey, TItem> : Dictionary<TKey, TItem>
    {
        public List<TKey> KeysInOrder;
        public List<TItem> ItemsInOrder;

        public ReceivedMap() : base(new BytesComparer() as IEqualityComparer<TKey>)
        {
        }
    }

    /// <summary>Compares a map's keys by their bytes.</summary>
    internal sealed class BytesComparer : IEqualityComparer<byte[]>
    {
        public bool Equals(byte[] x, byte[] y) => x.AsSpan().SequenceEqual(y);

        public int GetHashCode(byte[] obj)
        {
            int hash = 0;
            foreach (byte next in obj) hash = (hash * 31) + next;
            return hash;
        }
    }

    internal sealed class MapConverter<TKey, TItem> : Converter<Dictionary<TKey, TItem>>
    {
        private readonly Converter<TKey> key;
        private readonly Converter<TItem> item;

        public MapConverter(Converter<TKey> key, Converter<TItem> item)
        {
            this.key = key;
            this.item = item;
        }

        public override void Load(in Value plain, ref Dictionary<TKey, TItem> value, ConverterContext context)
        {
            var map = value as ReceivedMap<TKey, TItem> ?? new ReceivedMap<TKey, TItem>();
            List<TKey> keys = map.KeysInOrder = Converters.Resized(map.KeysInOrder, plain.Count);
            List<TItem> items = map.ItemsInOrder = Converters.Resized(map.ItemsInOrder, plain.Count);
            map.Clear();
            for (int i = 0; i < keys.Count; i++)
            {
                TKey loadedKey = keys[i];
                TItem loadedItem = items[i];
                key.Load(plain[i][0], ref loadedKey, context);
                item.Load(plain[i][1], ref loadedItem, context);
                keys[i] = loadedKey;
                map[loadedKey] = items[i] = loadedItem;
            }
            value = map;
        }

        public override Value Store(in Dictionary<TKey, TItem> value, ConverterContext context)
        {
            Row pairs = context.Scratch.NewRow(value?.Count ?? 0);
            if (value == null) return pairs.Pack();
            int count = 0;
            foreach (KeyValuePair<TKey, TItem> pair in value)
            {
                pairs[count++] = context.Scratch.Pair(key.Store(pair.Key, context), item.Store(pair.Value, context));
            }
            return pairs.Pack();
        }
    }

    /// <summary>Converts a custom type that has no `like`. Its plain value is its state.</summary>
    internal sealed class OpaqueConverter : Converter<object>
    {
        /// <summary>Among the context's customs.</summary>
        private readonly int place;

        public OpaqueConverter(int place) => this.place = place;

        public override void Load(in Value plain, ref object value, ConverterContext context) => value = CoderIn(context).ValueOf(plain);

        public override Value Store(in object value, ConverterContext context) => value == null ? CoderIn(context).Initial() : CoderIn(context).StateOf(value);

        private CustomCoder<object> CoderIn(ConverterContext context) => (CustomCoder<object>)context.Customs[place];
    }
}
