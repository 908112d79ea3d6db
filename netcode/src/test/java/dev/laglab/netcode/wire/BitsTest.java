package dev.laglab.netcode.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BitsTest {
  private final BitWriter out = new BitWriter(1 << 16);

  private BitReader written() {
    return new BitReader().wrap(out.array(), 0, out.byteLength());
  }

  private static BitReader hex(String bytes) {
    return new BitReader().wrap(HexFormat.of().parseHex(bytes), 0, bytes.length() / 2);
  }

  @Property(seed = "1", tries = 300)
  void everyValueComesBackAtAnyAlignment(
      @ForAll int small, @ForAll long large, @ForAll String text, @ForAll byte[] bytes) {
    int lead = small & 31;
    out.reset();
    out.writeBits(-1, lead);
    out.writeVarInt(small);
    out.writeVarUint(small);
    out.writeRanged(small, Integer.MIN_VALUE, Integer.MAX_VALUE);
    out.writeVarLong(large);
    out.writeDouble(large);
    out.writeFloat(small);
    out.writeString(text, 1000);
    out.writeBytes(bytes, 0, bytes.length);
    BitReader in = written();
    byte[] back = new byte[bytes.length];

    assertThat(in.readBits(lead)).isEqualTo((int) ((1L << lead) - 1));
    assertThat(
            List.of(
                in.readVarInt(),
                in.readVarUint(),
                in.readRanged(Integer.MIN_VALUE, Integer.MAX_VALUE)))
        .containsOnly(small);
    assertThat(in.readVarLong()).isEqualTo(large);
    assertThat(in.readDouble()).isEqualTo((double) large);
    assertThat(in.readFloat()).isEqualTo((float) small);
    assertThat(in.readString(1000)).isEqualTo(text);
    in.readBytes(back, 0, back.length);
    assertThat(back).isEqualTo(bytes);
    in.expectEnd();
  }

  @Test
  void theBitsAreAsDocumented() {
    out.writeBoolean(true);
    out.writeRanged(12, 10, 17);
    out.writeBits(0xF, 4);
    out.writeVarUint(300);
    out.writeVarInt(-2);
    out.writeString("é", 2);

    assertThat(HexFormat.of().formatHex(out.array(), 0, out.byteLength()))
        .isEqualTo("f5ac020302c3a9");
  }

  @Test
  void whatDoesNotFitCanBeTakenBack() {
    BitWriter small = new BitWriter(2);
    small.writeBits(5, 3);
    small.writeBits(-1, 10);
    small.writeInt(1);
    assertThat(small.overflowed()).isTrue();
    small.rewind(3);

    assertThat(small.overflowed()).isFalse();
    assertThat(Arrays.copyOf(small.array(), small.byteLength())).containsExactly(5);
  }

  @Test
  void badBytesAreRefusedWithTheCause() {
    assertThatThrownBy(() -> hex("01").readInt()).hasMessageContaining("passes the end");
    assertThatThrownBy(() -> hex("07").readRanged(0, 4)).hasMessage("7 is outside 0 to 4");
    assertThatThrownBy(() -> hex("ffffffff7f").readVarUint()).hasMessageContaining("32 bits");
    assertThatThrownBy(() -> hex("ff".repeat(11)).readVarLong()).hasMessageContaining("64 bits");
    assertThatThrownBy(() -> hex("ffffffff07").readString(Integer.MAX_VALUE))
        .hasMessageContaining("passes the end");
    assertThatThrownBy(() -> hex("03616263").readString(2)).hasMessageContaining("limit of 2");
    assertThatThrownBy(() -> hex("01ff").readString(9)).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> out.writeString("éé", 3)).hasMessageContaining("4 bytes");
  }

  @Test
  void aQuantizerIsExactToHalfAStepAndClampsTheRest() {
    Quantizer metres = Quantizer.of(-500, 500, 0.001);
    metres.write(out, new Vec3().set(123.4564f, -9999, Float.NaN));
    Vec3 back = metres.read(written(), new Vec3());

    assertThat(out.bitLength()).isEqualTo(60);
    assertThat(new float[] {back.x, back.y, back.z}).containsExactly(123.456f, -500, -500);
    assertThat(metres.round(back.x)).isEqualTo(back.x);
    assertThatThrownBy(() -> Quantizer.of(0, 1, 0)).hasMessageContaining("steps");
  }

  @Test
  void aRotationInThirtyTwoBitsIsExactToAQuarterOfADegree() {
    RotationQuantizer rotations = RotationQuantizer.of(10);
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      double[] q = random.doubles(4, -1, 1).toArray();
      out.reset();
      rotations.write(out, new Quat().set((float) q[0], (float) q[1], (float) q[2], (float) q[3]));
      Quat back = rotations.read(written(), new Quat());
      double dot = q[0] * back.x + q[1] * back.y + q[2] * back.z + q[3] * back.w;
      double cosine =
          Math.min(1, Math.abs(dot) / Math.sqrt(Arrays.stream(q).map(x -> x * x).sum()));

      assertThat(Math.toDegrees(2 * Math.acos(cosine))).isLessThan(0.25);
      assertThat(out.bitLength()).isEqualTo(32);
    }
  }
}
