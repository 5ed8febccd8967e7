#ifndef itkMammogramImageFilter_hxx
#define itkMammogramImageFilter_hxx

#include "itkMammogramImageFilter.h"

namespace itk
{
template <typename TInputImage, typename TOutputImage>

MammogramImageFilter<TInputImage, TOutputImage>::MammogramImageFilter()
{
  this->AddOptionalInputName("MaskImage");
}

template <typename TInputImage, typename TOutputImage>
void
MammogramImageFilter<TInputImage, TOutputImage>::VerifyInputInformation() ITKv5_CONST
{
  microcalc::RequireOneSlice(*this->GetInput(), this->GetNameOfClass());
  const auto & region = this->GetInput()->GetLargestPossibleRegion();
  for (const auto & name : this->GetInputNames())
  {
    const auto * other =
      dynamic_cast<const ImageBase<TInputImage::ImageDimension> *>(this->ProcessObject::GetInput(name));
    if (other != nullptr && other->GetLargestPossibleRegion() != region)
    {
      itkExceptionMacro(<< "The " << name << " has size " << other->GetLargestPossibleRegion().GetSize()
                        << " from index " << other->GetLargestPossibleRegion().GetIndex() << ", but the input has "
                        << region.GetSize() << " from " << region.GetIndex() << ". Resample it onto the input's grid.");
    }
  }
  Superclass::VerifyInputInformation();
}

template <typename TInputImage, typename TOutputImage>
void
MammogramImageFilter<TInputImage, TOutputImage>::GenerateInputRequestedRegion()
{
  for (const auto & input : this->GetInputs())
  {
    if (input)
    {
      input->SetRequestedRegionToLargestPossibleRegion();
    }
  }
}

template <typename TInputImage, typename TOutputImage>
void
MammogramImageFilter<TInputImage, TOutputImage>::EnlargeOutputRequestedRegion(DataObject * output)
{
  output->SetRequestedRegionToLargestPossibleRegion();
}

template <typename TInputImage, typename TOutputImage>
microcalc::RunLengthMask
MammogramImageFilter<TInputImage, TOutputImage>::GetMaskedPixels() const
{
  return this->GetMaskImage() ? microcalc::RunsOf(*this->GetMaskImage())
                              : microcalc::Filled(microcalc::BoundsOf(*this->GetInput()));
}

template <typename TInputImage, typename TOutputImage>
microcalc::Spacing
MammogramImageFilter<TInputImage, TOutputImage>::GetSpacingMm() const
{
  return microcalc::SpacingMm(*this->GetInput(), this->GetNameOfClass());
}

template <typename TInputImage, typename TOutputImage>
void
MammogramImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "MaskImage: " << (this->GetMaskImage() ? "set" : "none") << '\n';
}
} // namespace itk

#endif
