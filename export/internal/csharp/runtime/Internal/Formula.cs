namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Text;
    using Row = Scratch.Row;

    /// <summary>The operations of expressions, as a description numbers them.</summary>
    internal enum Operation
    {
        Constant, Field, Self, Dt, Member, Axis, Item, Option, Holds, Vector, List, Wrap,
        Not, And, Or, Choose, Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, In, Contains, StartsWith, EndsWith,
        Negate, Add, Subtract, Multiply, Divide, Remainder, Power, ToFloat, ToInt, ToText, Count,
        Length, Dot, Cross, Normalize, Abs, Min, Max, Clamp, Sqrt, Sin, Cos, Atan2, Floor, Ceiling, Round,
    }

    /// <summary>What an expression reads: the fields or members beside it. Only `simulate` has the rest.</summary>
    internal readonly struct FormulaInput
    {
        public readonly Row Siblings;
        public readonly double Dt;
        public readonly ulong Self;

        public FormulaInput(in Row siblings, double dt = 0, ulong self = 0)
        {
            Siblings = siblings;
            Dt = dt;
            Self = self;
        }
    }

    /// <summary>One node of an expression, on plain values.</summary>
    internal sealed class Formula
    {
        public Operation Operation;
        public TypeDef Type;

        /// <summary>The place of a field, a member, an axis or an option.</summary>
        public int Place;
        public Formula[] Operands;
        public Value Constant;

        /// <summary>Whether it takes ints as unsigned.</summary>
        public bool Unsigned;

        /// <summary>Text stops growing at this many bytes.</summary>
        private const int LongestText = 1 << 20;

        public void AddFieldsRead(List<int> places)
        {
            if (Operation == Operation.Field) places.Add(Place);
            foreach (Formula operand in Operands) operand.AddFieldsRead(places);
        }

        /// <summary>The work is in other methods, which keeps this one's frame small in a deep tree.</summary>
        public Value Run(in FormulaInput input, Scratch scratch)
        {
            if (Operation == Operation.Field) return input.Siblings[Place];
            if (Operation == Operation.Constant) return Constant;
            Row values = scratch.NewRow(Operands.Length);
            for (int i = 0; i < Operands.Length; i++) values[i] = Operands[i].Run(input, scratch);
            return Apply(values, input, scratch);
        }

        /// <summary>Unlike <see cref="Value.Same"/>, it takes 0 and -0 as one, and NaN as nothing.</summary>
        private static bool Equal(TypeDef type, in Value a, in Value b)
        {
            if (type.Like != null) return Equal(type.Like, a, b);
            if (type.Kind == Kind.OneOf) return a.Tag == b.Tag && (a.Tag == 0 || Equal(type.Options[a.Tag - 1], a[1], b[1]));
            bool container = type.Kind >= Kind.Array && type.Kind <= Kind.Struct;
            if (!container && type.Axes == 0) return a.Same(b);
            bool equal = !container || a.Count == b.Count;
            for (int i = 0; equal && i < (container ? a.Count : type.Axes); i++)
            {
                equal = type.Kind switch
                {
                    Kind.Struct => Equal(type.Fields[i].Type, a[i], b[i]),
                    Kind.Array => Equal(type.Item, a[i], b[i]),
                    Kind.Map => a[i][0].Same(b[i][0]) && Equal(type.Item, a[i][1], b[i][1]),
                    _ => a.Axis(i) == b.Axis(i),
                };
            }
            return equal;
        }

        private static bool Includes(TypeDef type, in Value collection, in Value item)
        {
            if (type.Kind == Kind.Flags) return collection.HasFlag((int)item.Int);
            if (type.Kind == Kind.Map) return Maps.Find(collection, item).Exists;
            for (int i = 0; i < collection.Count; i++)
            {
                if (Equal(type.Item, collection[i], item)) return true;
            }
            return false;
        }

        private static int CountOf(TypeDef type, in Value value)
        {
            if (type.Kind == Kind.Array || type.Kind == Kind.Map) return value.Count;
            if (type.Kind == Kind.Bytes) return (int)value.Int;
            int count = 0;
            for (int i = 0; i < (type.IsText ? value.Int : type.Names.Length); i++)
            {
                if (type.IsText ? Utf8.StartsCharacter(value.Bytes[i]) : value.HasFlag(i)) count++;
            }
            return count;
        }

        private static Value Join(in Value a, in Value b, Scratch scratch)
        {
            if (a.Int + b.Int > LongestText) return a;
            Value joined = scratch.Text((int)(a.Int + b.Int));
            a.Bytes.CopyTo(joined.Bytes);
            b.Bytes.CopyTo(joined.Bytes.Slice((int)a.Int));
            return joined;
        }

        private Value Apply(in Row values, in FormulaInput input, Scratch scratch)
        {
            Value a = values.Count > 0 ? values[0] : default;
            Value b = values.Count > 1 ? values[1] : a;
            Value c = values.Count > 2 ? values[2] : a;
            TypeDef first = values.Count > 0 ? Operands[0].Type : null;
            return Operation switch
            {
                Operation.Self => scratch.Int((long)input.Self),
                Operation.Dt => scratch.Float(input.Dt),
                Operation.Member => a[Place],
                Operation.Axis => scratch.Int(a.Word(Place)),
                Operation.Item => ItemOf(a, b),
                Operation.Option => a.Tag == Place + 1 ? a[1] : Type.Default,
                Operation.Holds => scratch.Bool(a.Tag == Place + 1),
                Operation.Vector or Operation.List => Gather(values, scratch),
                Operation.Wrap => scratch.Option(Place + 1, a),
                Operation.Not => scratch.Bool(!a.Bool),
                Operation.And => a.Bool ? b : a,
                Operation.Or => a.Bool ? a : b,
                Operation.Choose => a.Bool ? b : c,
                Operation.Equal => scratch.Bool(Equal(first, a, b)),
                Operation.NotEqual => scratch.Bool(!Equal(first, a, b)),
                >= Operation.Less and <= Operation.GreaterOrEqual => scratch.Bool(IsInOrder(a, b)),
                Operation.In => scratch.Bool(Includes(Operands[1].Type, b, a)),
                Operation.Contains => scratch.Bool(b.Int == 0 || a.Bytes.IndexOf(b.Bytes) >= 0),
                Operation.StartsWith => scratch.Bool(a.Bytes.StartsWith(b.Bytes)),
                Operation.EndsWith => scratch.Bool(a.Bytes.EndsWith(b.Bytes)),
                Operation.ToFloat => scratch.Float(Integers.ToFloat(a.Int, Unsigned)),
                Operation.ToInt => scratch.Int(Integers.FromFloat(a.Float, Unsigned)),
                Operation.ToText => DigitsOf(a.Int, scratch),
                Operation.Count => scratch.Int(CountOf(first, a)),
                Operation.Length => scratch.Float(Vectors.Length(a)),
                Operation.Dot => scratch.Float(Vectors.Dot(a, b)),
                Operation.Cross => Vectors.Cross(a, b, scratch),
                Operation.Normalize => Vectors.Normalize(a, scratch),
                _ when Type.IsText => Join(a, b, scratch),
                _ when Type.Kind == Kind.Int => scratch.Int(OnInts(a.Int, b.Int, c.Int)),
                _ => OnAxes(a, b, c, scratch),
            };
        }

        private Value ItemOf(in Value collection, in Value key)
        {
            Value item = default;
            if (Operands[0].Type.Kind == Kind.Map)
            {
                item = Maps.Find(collection, key);
            }
            else
            {
                long index = key.Int < 0 && !Operands[1].Type.Unsigned ? key.Int + collection.Count : key.Int;
                if (index >= 0 && index < collection.Count) item = collection[(int)index];
            }
            return item.Exists ? item : Type.Default;
        }

        private Value Gather(in Row values, Scratch scratch)
        {
            if (Type.Kind == Kind.Array || Type.Kind == Kind.Struct) return values.Pack();
            Value result = scratch.Zeros(Type.Default.Length);
            for (int i = 0; i < values.Count; i++)
            {
                if (Type.Kind == Kind.Flags) result.SetFlag((int)values[i].Int);
                else result.SetWord(i, values[i].Int);
            }
            return result;
        }

        private bool IsInOrder(in Value a, in Value b)
        {
            TypeDef type = Operands[0].Type;
            if (type.Axes > 0 && (double.IsNaN(a.Float) || double.IsNaN(b.Float))) return false;
            int order = type.Axes > 0 ? a.Float.CompareTo(b.Float) : type.IsText ? Maps.CompareKeys(type, a, b) : Integers.Compare(a.Int, b.Int, Unsigned);
            return Operation switch
            {
                Operation.Less => order < 0,
                Operation.LessOrEqual => order <= 0,
                Operation.Greater => order > 0,
                _ => order >= 0,
            };
        }

        private Value DigitsOf(long n, Scratch scratch)
        {
            string digits = Unsigned ? ((ulong)n).ToString(CultureInfo.InvariantCulture) : n.ToString(CultureInfo.InvariantCulture);
            return scratch.Text(Encoding.ASCII.GetBytes(digits));
        }

        private long OnInts(long a, long b, long c) => Operation switch
        {
            Operation.Negate => -a,
            Operation.Add => a + b,
            Operation.Subtract => a - b,
            Operation.Multiply => a * b,
            Operation.Remainder when b == 0 || (b == -1 && !Unsigned) => 0,
            Operation.Remainder => Unsigned ? (long)((ulong)a % (ulong)b) : a % b,
            Operation.Abs => Unsigned ? a : Integers.Abs(a),
            Operation.Min => Integers.Compare(a, b, Unsigned) < 0 ? a : b,
            Operation.Max => Integers.Compare(a, b, Unsigned) > 0 ? a : b,
            Operation.Clamp => Integers.Clamp(a, b, c, Unsigned),
            _ => a,
        };

        /// <summary>A lone float stands for every axis.</summary>
        private Value OnAxes(in Value a, in Value b, in Value c, Scratch scratch)
        {
            Value result = scratch.New(Type.Axes);
            for (int i = 0; i < result.Length; i++) result.SetAxis(i, OnFloats(a.Axis(a.Length > 1 ? i : 0), b.Axis(b.Length > 1 ? i : 0), c.Float));
            return result;
        }

        private double OnFloats(double a, double b, double c) => Operation switch
        {
            Operation.Negate => -a,
            Operation.Add => a + b,
            Operation.Subtract => a - b,
            Operation.Multiply => a * b,
            Operation.Divide => a / b,
            Operation.Remainder => a % b,
            Operation.Power => a == 1 || b == 0 || (a == -1 && double.IsInfinity(b)) ? 1 : Math.Pow(a, b),
            Operation.Abs => Math.Abs(a),
            Operation.Min => Floats.Min(a, b),
            Operation.Max => Floats.Max(a, b),
            Operation.Clamp => Floats.Min(Floats.Max(a, b), c),
            Operation.Sqrt => Math.Sqrt(a),
            Operation.Sin => Math.Sin(a),
            Operation.Cos => Math.Cos(a),
            Operation.Atan2 => Math.Atan2(a, b),
            Operation.Floor => Math.Floor(a),
            Operation.Ceiling => Math.Ceiling(a),
            _ => Floats.Round(a),
        };
    }
}
