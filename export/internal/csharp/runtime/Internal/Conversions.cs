namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Text;
    using Row = Scratch.Row;

    /// <summary>Gives a value that does not exist for one that has no place in the reader's type.</summary>
    internal delegate Value Conversion(Value plain);

    /// <summary>Makes the conversions between the plain values of two versions of a schema.</summary>
    internal sealed class Conversions
    {
        public readonly Scratch Scratch;

        private static readonly TypeDef AnyFloat = new TypeDef { Kind = Kind.Float, Bits = 64 };

        private readonly Dictionary<(FieldDef[], FieldDef[]), FieldMapping> structs = new Dictionary<(FieldDef[], FieldDef[]), FieldMapping>();
        private readonly Dictionary<Named[], NameIndex> indexes = new Dictionary<Named[], NameIndex>();

        public Conversions(Scratch scratch) => Scratch = scratch;

        public NameIndex IndexOf(Named[] names)
        {
            if (!indexes.TryGetValue(names, out NameIndex index)) indexes[names] = index = new NameIndex(names);
            return index;
        }

        /// <summary>Gives null if no value of the one type can be read as the other.</summary>
        public Conversion Between(TypeDef from, TypeDef to)
        {
            if (from.Kind == Kind.Custom || to.Kind == Kind.Custom) return ByWayOfLike(from, to);
            bool isNumber = from.Kind == Kind.Int || from.Axes == 1;
            return to.Kind switch
            {
                Kind.Bool => from.Kind <= Kind.Int ? plain => Scratch.Bool(plain.Bool) : null,
                Kind.Int => isNumber || from.Kind == Kind.Bool ? plain => ToInt(plain, from, to) : null,
                Kind.Float or Kind.Angle => isNumber ? plain => FitAxes(ToFloat(plain, from), from, to) : null,
                <= Kind.Quat or Kind.Flags or Kind.Array => ToList(from, to),
                Kind.Enum or Kind.Class or Kind.String or Kind.Bytes => ToName(from, to),
                _ when from.Kind != to.Kind => null,
                Kind.Struct => ToStruct(from, to),
                Kind.OneOf => ToOneOf(from, to),
                Kind.Map => ToMap(from, to),
                _ => plain => plain,
            };
        }

        private static Value OrElse(in Value value, in Value otherwise) => value.Exists ? value : otherwise;

        private static bool Fills(int count, TypeDef to) => count == to.Axes || (count == 2 && to.Kind == Kind.Vec3) || (count == 3 && to.Kind == Kind.Vec2);

        /// <summary>The type of the items of a vector, an array or flags. It is null for any other type.</summary>
        private static TypeDef ItemOf(TypeDef type) => type.Kind == Kind.Flags ? type.CopyAs(Kind.Enum) : type.Axes > 1 ? AnyFloat : type.Kind == Kind.Array ? type.Item : null;

        private Conversion ByWayOfLike(TypeDef from, TypeDef to)
        {
            if (from.Kind != Kind.Custom) return to.Like == null ? null : Between(from, to.Like);
            if (!from.Custom.SameSerializer(to.Custom) || from.Coder == null) return null;
            if (from.Like == null || to.Like == null) return from.Like == to.Like ? plain => plain : null;
            return Between(from.Like, to.Like);
        }

        private Value ToFloat(in Value plain, TypeDef from) => from.Axes > 0 ? plain : Scratch.Float(Integers.ToFloat(plain.Int, from.Unsigned));

        private Value ToInt(in Value plain, TypeDef from, TypeDef to)
        {
            Lane lane = to.Lanes[0];
            long number = from.Axes > 0 ? Integers.FromFloat(Floats.Round(plain.Float), to.Unsigned) : plain.Int;
            if (from.Axes == 0 && number < 0 && from.Unsigned != to.Unsigned) number = from.Unsigned ? lane.High : lane.Low;
            return Scratch.Int(Integers.Clamp(number, lane.Low, lane.High, to.Unsigned));
        }

        /// <summary>Makes some floats a legal value of the reader's type. They are never rounded to its precision.</summary>
        private Value FitAxes(in Value axes, TypeDef from, TypeDef to)
        {
            if (to.IsDirection)
            {
                double length = Vectors.Length(axes);
                return from.Kind == to.Kind ? axes : length > 0 && Floats.IsFinite(length) ? Vectors.Divide(axes, length, Scratch) : default;
            }
            Value fitted = Scratch.New(axes.Length);
            for (int i = 0; i < axes.Length; i++)
            {
                double x = axes.Axis(i);
                if (to.IsDegrees && from.Kind != to.Kind) x = Floats.WrapDegrees(x);
                if (to.Ranges.Length > 0) x = Floats.Clamp(x, to.Grid.ValueOf(to.Lanes[i].Low), to.Grid.ValueOf(to.Lanes[i].High));
                fitted.SetAxis(i, x);
            }
            return fitted;
        }

        /// <summary>Converts among vectors, arrays and flags, each of which is a list of items. One name makes flags too.</summary>
        private Conversion ToList(TypeDef from, TypeDef to)
        {
            TypeDef written = ItemOf(from) ?? (to.Kind == Kind.Flags ? from : null);
            Conversion convert = written == null ? null : Between(written, ItemOf(to));
            if (convert == null || (to.Axes > 1 && from.Kind != Kind.Array && !Fills(from.Axes, to))) return null;
            return plain =>
            {
                Row items = ItemsOf(plain, from);
                for (int i = 0; i < items.Count; i++) items[i] = convert(items[i]);
                return ListOf(items, from, to);
            };
        }

        private Row ItemsOf(in Value plain, TypeDef type)
        {
            if (type.Kind == Kind.Array) return Scratch.Unpack(plain);
            bool flags = type.Kind == Kind.Flags;
            Row items = Scratch.NewRow(flags ? type.Names.Length : Math.Max(type.Axes, 1));
            int count = 0;
            for (int i = 0; i < items.Count; i++)
            {
                if (!flags) items[count++] = type.Axes > 1 ? Scratch.Int(plain.Word(i)) : plain;
                else if (plain.HasFlag(i)) items[count++] = Scratch.Int(i);
            }
            return items.First(count);
        }

        private Value ListOf(in Row items, TypeDef from, TypeDef to)
        {
            if (to.Kind == Kind.Array)
            {
                Row kept = Scratch.NewRow(to.Fixed ? to.Max : Math.Min(items.Count, to.Max));
                for (int i = 0; i < kept.Count; i++) kept[i] = OrElse(i < items.Count ? items[i] : default, to.Item.Default);
                return kept.Pack();
            }
            Value result = Scratch.Zeros(to.Default.Length);
            for (int i = 0; i < items.Count; i++)
            {
                if (items[i].Exists && to.Kind == Kind.Flags) result.SetFlag((int)items[i].Int);
                else if (items[i].Exists && i < to.Axes) result.SetWord(i, items[i].Int);
            }
            return to.Kind == Kind.Flags ? result : Fills(items.Count, to) ? FitAxes(result, from, to) : default;
        }

        /// <summary>Converts among enums, classes and text.</summary>
        private Conversion ToName(TypeDef from, TypeDef to)
        {
            if (from.IsText && to.IsText) return plain => States.Quantize(to, plain, Scratch);
            if (from.Kind == Kind.String) return plain => NamedValue(IndexOf(to.Names).Find(Utf8.Decode(plain.Bytes)), to);
            if (from.Kind != Kind.Enum && from.Kind != Kind.Class) return null;

            var known = new Dictionary<long, Value>();
            return plain =>
            {
                if (!known.TryGetValue(plain.Int, out Value value)) known[plain.Int] = value = ConvertName((int)plain.Int, from, to).Clone();
                return value;
            };
        }

        private Value ConvertName(int plain, TypeDef from, TypeDef to)
        {
            if (from.Kind == Kind.Class && plain == 0) return to.Kind == Kind.Class ? Scratch.Int(0) : default;
            Named named = from.Names[from.Kind == Kind.Class ? plain - 1 : plain];
            if (to.IsText) return States.Quantize(to, Scratch.Text(Encoding.UTF8.GetBytes(named.Name)), Scratch);
            NameIndex names = IndexOf(to.Names);
            if (from.Kind != to.Kind) return NamedValue(names.Find(named.Name), to);
            return NamedValue(named is ClassDef written ? names.FindNearest(written) : names.Find(named), to);
        }

        private Value NamedValue(int place, TypeDef to)
        {
            if (place < 0) return default;
            if (to.Kind == Kind.Enum) return Scratch.Int(place);
            return Array.BinarySearch(to.AllowedClasses, place + 1) >= 0 ? Scratch.Int(place + 1) : default;
        }

        private Conversion ToStruct(TypeDef from, TypeDef to)
        {
            if (!structs.TryGetValue((from.Fields, to.Fields), out FieldMapping members))
            {
                structs[(from.Fields, to.Fields)] = members = new FieldMapping(from, to, this);
            }
            return plain => members.Convert(plain, to.Default);
        }

        private Conversion ToOneOf(TypeDef from, TypeDef to)
        {
            int[] places = Array.ConvertAll(from.Options, IndexOf(to.Options).Find);
            var options = new Conversion[places.Length];
            for (int i = 0; i < places.Length; i++) options[i] = places[i] < 0 ? null : ToStruct(from.Options[i], to.Options[places[i]]);
            return plain =>
            {
                if (plain.Tag == 0) return plain;
                Conversion members = options[plain.Tag - 1];
                return members == null ? default : Scratch.Option(places[plain.Tag - 1] + 1, members(plain[1]));
            };
        }

        /// <summary>It drops a pair whose key has no place. Of keys that become the same, the first stays.</summary>
        private Conversion ToMap(TypeDef from, TypeDef to)
        {
            Conversion convertKey = Between(from.Key, to.Key);
            Conversion convertItem = Between(from.Item, to.Item);
            if (convertKey == null || convertItem == null) return null;
            return plain =>
            {
                Row pairs = Scratch.NewRow(plain.Count);
                int count = 0;
                for (int i = 0; i < plain.Count; i++)
                {
                    Value key = convertKey(plain[i][0]);
                    if (key.Exists) pairs[count++] = Scratch.Pair(key, OrElse(convertItem(plain[i][1]), to.Item.Default));
                }
                return Maps.PackAscending(to, Maps.Sorted(to.Key, pairs.First(count), Scratch));
            };
        }
    }
}
